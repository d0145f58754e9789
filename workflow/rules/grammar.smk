rule grammar:
    input:
        rules.prepare.output.corpus,
    output:
        run.path("work/{corpus}/grammar/{variant}.json"),
    log:
        run.path("logs/{corpus}/grammar/{variant}.log"),
    benchmark:
        run.path("benchmarks/{corpus}/grammar/{variant}.tsv")
    priority: 1
    conda:
        "../../envs/grammar.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("grammar"),
        runtime=run.runtime("grammar"),
    params:
        topics=run.coverage_topics,
        seed=run.seeds[0],
        code=run.code("grammar"),
    shell:
        "stage {log:q} grammar --name {wildcards.corpus:q} --corpus {input:q}"
        " --variant {wildcards.variant} --topics {params.topics:q} --seed {params.seed} --out {output:q}"


rule parses:
    input:
        run.path("work/{corpus}/grammar/standard.json"),
    output:
        run.path("corpora/{corpus}/parses.parquet"),
    log:
        run.path("logs/{corpus}/parses.log"),
    benchmark:
        run.path("benchmarks/{corpus}/parses.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("analysis"),
        runtime=run.runtime("analysis"),
    params:
        code=run.code("parses"),
    shell:
        "stage {log:q} parses --trials {input:q} --out {output:q}"
