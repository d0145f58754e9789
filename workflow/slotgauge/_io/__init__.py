"""Users' files: finding, reading, writing and correcting them."""
