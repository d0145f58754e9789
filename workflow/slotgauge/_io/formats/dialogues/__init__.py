"""Dialogues of turns, as in M2M and Schema-Guided Dialogue."""
