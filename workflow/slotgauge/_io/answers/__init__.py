"""Reading what a model answered, in any shape, by the texts alone. Nothing here reads a file."""
