"""Asking a model or a colleague about the likeliest suspects, and checking what they answer."""
