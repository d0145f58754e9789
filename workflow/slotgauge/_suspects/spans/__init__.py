"""Ranking the spans that are probably wrong."""
