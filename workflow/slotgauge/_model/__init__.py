"""What every other package speaks of: spans, utterances, corpora and systems' outputs."""
