"""The plan: what to mend in a corpus, in the order of the points at stake."""
