"""What the Snakefile needs: the checked configuration, paths and parameters. Quick to import."""
