"""Matching what a system or an annotator says with the reference, and counting."""
