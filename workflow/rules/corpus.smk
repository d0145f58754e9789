rule fetch:
    output:
        run.path("work/{corpus}/fetched.json"),
    log:
        run.path("logs/{corpus}/fetch.log"),
    benchmark:
        run.path("benchmarks/{corpus}/fetch.tsv")
    priority: FIRST
    localrule: True
    conda:
        "../../envs/corpus.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("prepare"),
        runtime=run.runtime("prepare"),
    shell:
        "stage {log:q} fetch --name {wildcards.corpus:q} --out {output:q}"


checkpoint prepare:
    input:
        run.before_prepare,
    output:
        corpus=run.path("corpora/{corpus}/corpus.json"),
        outside=run.path("work/{corpus}/outside.json"),
        plan=run.path("work/{corpus}/plan.json"),
    log:
        run.path("logs/{corpus}/prepare.log"),
    benchmark:
        run.path("benchmarks/{corpus}/prepare.tsv")
    priority: FIRST
    conda:
        "../../envs/corpus.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("prepare"),
        runtime=run.runtime("prepare"),
    params:
        request=run.request,
        code=run.code("prepare"),
    shell:
        "stage {log:q} prepare --name {wildcards.corpus:q} --request {params.request:q}"
        " --corpus {output.corpus:q} --outside {output.outside:q} --plan {output.plan:q}"
