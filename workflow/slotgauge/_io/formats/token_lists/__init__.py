"""Records with a list of words and a list of tags."""
