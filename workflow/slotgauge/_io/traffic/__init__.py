"""Reading traffic: unlabelled messages from real use, as lines, a table or a log."""
