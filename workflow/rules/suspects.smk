rule suspects:
    input:
        corpus=rules.prepare.output.corpus,
        answers=rules.prepare.output.answers,
        plan=rules.prepare.output.plan,
        choices=as_input(training.choices),
        vectors=ancient(training.any_vectors),
        tested=as_input(training.predictions),
        training=as_input(training.training_predictions),
    output:
        wiring.path("work/{corpus}/suspects.parquet"),
    log:
        wiring.path("logs/{corpus}/suspects.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/suspects.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("analysis"),
        runtime=wiring.runtime("analysis"),
    params:
        tested=as_json(training.predictions),
        training=as_json(training.training_predictions),
        code=stage_code("suspects"),
    shell:
        "stage {log:q} suspects --corpus {input.corpus:q} --answers {input.answers:q} --plan {input.plan:q}"
        " --vectors {input.vectors:q}"
        " --tested {params.tested:q} --training {params.training:q} --out {output:q}"


rule intent_suspects:
    input:
        corpus=rules.prepare.output.corpus,
        answers=rules.prepare.output.answers,
        choices=as_input(training.choices),
        tested=as_input(intent_training.predictions),
        training=as_input(intent_training.training_predictions),
    output:
        wiring.path("work/{corpus}/intent_suspects.parquet"),
    log:
        wiring.path("logs/{corpus}/intent_suspects.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/intent_suspects.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("analysis"),
        runtime=wiring.runtime("analysis"),
    params:
        tested=as_json(intent_training.predictions),
        training=as_json(intent_training.training_predictions),
        code=stage_code("intent_suspects"),
    shell:
        "stage {log:q} intent_suspects --corpus {input.corpus:q} --answers {input.answers:q}"
        " --tested {params.tested:q} --training {params.training:q} --out {output:q}"
