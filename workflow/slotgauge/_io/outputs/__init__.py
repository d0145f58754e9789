"""A system's output: which field of its file is the prediction, and where that falls."""
