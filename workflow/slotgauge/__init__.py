"""Find out how good a slot-tagging corpus is as a benchmark."""

__version__ = "0.1.0"
