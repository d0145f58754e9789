"""What the Snakemake rules are given and call, and what starts and follows Snakemake."""
