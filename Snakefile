configfile: "config.yaml"


include: "workflow/Snakefile"


rule all:
    input:
        rules.audit.input,
