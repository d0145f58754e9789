"""Corrections as edits to the user's own files, which change no other byte."""
