"""Files with a word a line and no header."""
