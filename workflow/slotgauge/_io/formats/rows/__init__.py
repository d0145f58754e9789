"""CSV or TSV with an utterance a row."""
