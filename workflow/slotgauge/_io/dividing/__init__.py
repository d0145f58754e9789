"""Writing part of a file's utterances in the file's own format, with all else that they carry."""
