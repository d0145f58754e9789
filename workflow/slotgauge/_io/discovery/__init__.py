"""Which files hold a corpus, and in which format."""
