checkpoint fetch:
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
    params:
        source=as_json(run.source),
        notice=run.notice,
    shell:
        "stage {log:q} fetch --source {params.source:q} --notice {params.notice:q} --out {output:q}"


checkpoint prepare:
    input:
        receipt=run.receipt,
        trusted_since=TRUSTED_SINCE,
    output:
        corpus=run.path("corpora/{corpus}/corpus.json"),
        answers=directory(run.path("work/{corpus}/answers")),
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
        request=as_json(run.request),
        code=stage_code("prepare"),
    shell:
        "stage {log:q} prepare --name {wildcards.corpus:q} --request {params.request:q}"
        " --corpus {output.corpus:q} --answers {output.answers:q} --plan {output.plan:q}"
