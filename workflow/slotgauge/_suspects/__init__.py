"""Finding labels that are probably wrong. docs/label-errors.md gives the method."""
