"""What unlabelled messages from real use say of a corpus. It reads and writes no file."""
