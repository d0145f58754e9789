"""Semantic grammars learned from a schema and annotated sentences (Wang and Acero 2002)."""
