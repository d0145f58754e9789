checkpoint fetch:
    output:
        wiring.path("work/{corpus}/fetched.json"),
    log:
        wiring.path("logs/{corpus}/fetch.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/fetch.tsv")
    priority: FIRST
    localrule: True
    conda:
        "../../envs/corpus.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("prepare"),
        runtime=wiring.runtime("prepare"),
    params:
        source=as_json(fetching.source),
        notice=fetching.notice,
        attempt=fetching.attempt,
    shell:
        "stage {log:q} fetch --source {params.source:q} --notice {params.notice:q}"
        " --attempt {params.attempt} --out {output:q}"


checkpoint prepare:
    input:
        receipt=fetching.receipt,
        traffic=traffic.after_reading,
        trusted_since=TRUSTED_SINCE,
    output:
        corpus=wiring.path("corpora/{corpus}/corpus.json"),
        answers=directory(wiring.path("work/{corpus}/answers")),
        plan=wiring.path("work/{corpus}/plan.json"),
    log:
        wiring.path("logs/{corpus}/prepare.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/prepare.tsv")
    priority: FIRST
    conda:
        "../../envs/corpus.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("prepare"),
        runtime=wiring.runtime("prepare"),
    params:
        request=as_json(wiring.request),
        code=stage_code("prepare"),
    shell:
        "stage {log:q} prepare --name {wildcards.corpus:q} --request {params.request:q}"
        " --corpus {output.corpus:q} --answers {output.answers:q} --plan {output.plan:q}"
