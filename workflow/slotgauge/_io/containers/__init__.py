"""The first step of reading: from a file's bytes to lines, rows or records, whatever they mean."""
