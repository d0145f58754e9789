"""Resampling, sampling and tests."""
