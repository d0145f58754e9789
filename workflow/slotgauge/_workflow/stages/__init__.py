"""What the rules call. Each module's `run` reads files, calls the logic and writes files."""
