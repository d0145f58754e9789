"""Corpora whose labels are written as a model answers: values, calls and conversations."""
