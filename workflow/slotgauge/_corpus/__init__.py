"""Utterances, tag schemes, file formats and the catalog of public corpora."""
