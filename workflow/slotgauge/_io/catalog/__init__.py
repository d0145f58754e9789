"""Public corpora that are known by name, and their download."""
