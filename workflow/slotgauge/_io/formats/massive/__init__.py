"""MASSIVE's JSON Lines."""
