"""Files with a word a row under a header."""
