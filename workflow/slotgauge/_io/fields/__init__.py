"""The second step of reading: which field of a record has which role, and the shapes of a span."""
