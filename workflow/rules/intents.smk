rule intent_suspects:
    input:
        corpus=rules.prepare.output.corpus,
        answers=rules.prepare.output.answers,
        choices=paths_in(training.choices),
        tested=paths_in(intent_training.predictions),
        training=paths_in(intent_training.training_predictions),
    output:
        run.path("corpora/{corpus}/intent_suspects.parquet"),
    log:
        run.path("logs/{corpus}/intent_suspects.log"),
    benchmark:
        run.path("benchmarks/{corpus}/intent_suspects.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("analysis"),
        runtime=run.runtime("analysis"),
    params:
        tested=as_json(intent_training.predictions),
        training=as_json(intent_training.training_predictions),
        code=stage_code("intent_suspects"),
    shell:
        "stage {log:q} intent_suspects --corpus {input.corpus:q} --answers {input.answers:q}"
        " --tested {params.tested:q} --training {params.training:q} --out {output:q}"
