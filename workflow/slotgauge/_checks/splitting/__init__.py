"""Making train, dev and test splits between which nothing leaks."""
