"""Rasa's training data, in YAML, Markdown or JSON."""
