"""Review sheets: writing questions to a workbook or a CSV file, and reading decisions back."""
