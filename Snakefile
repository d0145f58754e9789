configfile: "config.yaml"


include: "workflow/Snakefile"
