"""Writing a corpus as a new file."""
