rule grammar:
    input:
        corpus=rules.prepare.output.corpus,
    output:
        wiring.path("work/{corpus}/grammar/{variant}.json"),
    log:
        wiring.path("logs/{corpus}/grammar/{variant}.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/grammar/{variant}.tsv")
    priority: FOR_THE_VERDICT + 1
    conda:
        "../../envs/grammar.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("experiment"),
        runtime=wiring.runtime("experiment"),
    params:
        topics=as_json(wiring.coverage_topics),
        seed=wiring.config.seeds[0],
        code=stage_code("grammar"),
    shell:
        "stage {log:q} grammar --corpus {input.corpus:q}"
        " --variant {wildcards.variant} --topics {params.topics:q} --seed {params.seed} --out {output:q}"


rule parses:
    input:
        trials=wiring.path("work/{corpus}/grammar/standard.json"),
    output:
        wiring.path("corpora/{corpus}/parses.parquet"),
    log:
        wiring.path("logs/{corpus}/parses.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/parses.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("analysis"),
        runtime=wiring.runtime("analysis"),
    params:
        code=stage_code("parses"),
    shell:
        "stage {log:q} parses --trials {input.trials:q} --out {output:q}"
