"""Ranking the intents that are probably wrong."""
