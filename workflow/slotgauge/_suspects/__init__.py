"""Finding labels that are probably wrong. docs/verdict.md gives the method."""
