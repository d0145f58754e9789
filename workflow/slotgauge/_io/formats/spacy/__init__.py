"""spaCy's files: a DocBin, documents as JSON, and the training JSON of spaCy 2."""
