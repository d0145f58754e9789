"""The verdict as data, decided by the rules of docs/verdict.md. `_report` puts it into words."""
