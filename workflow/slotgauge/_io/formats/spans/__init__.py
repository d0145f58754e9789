"""Records that list their spans by offsets, in a text or in a list of words."""
