rule fetch:
    output:
        run.path("work/{corpus}/fetched.json"),
    log:
        run.path("logs/{corpus}/fetch.log"),
    benchmark:
        run.path("benchmarks/{corpus}/fetch.tsv")
    localrule: True
    conda:
        "../../envs/corpus.yaml"
    threads: 1
    resources:
        mem_mb=500,
    shell:
        "stage {log:q} fetch --name {wildcards.corpus:q} --out {output:q}"


checkpoint prepare:
    input:
        run.receipt,
    output:
        corpus=run.path("corpora/{corpus}/corpus.json"),
        outside=run.path("work/{corpus}/outside.json"),
        plan=run.path("work/{corpus}/plan.json"),
    log:
        run.path("logs/{corpus}/prepare.log"),
    benchmark:
        run.path("benchmarks/{corpus}/prepare.tsv")
    conda:
        "../../envs/corpus.yaml"
    threads: 1
    resources:
        mem_mb=1000,
    params:
        request=run.request,
        code=run.code("prepare"),
    shell:
        "stage {log:q} prepare --name {wildcards.corpus:q} --request {params.request:q}"
        " --corpus {output.corpus:q} --outside {output.outside:q} --plan {output.plan:q}"
