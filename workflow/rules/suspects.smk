rule suspects:
    input:
        corpus=rules.prepare.output.corpus,
        outside=rules.prepare.output.outside,
        tested=run.predictions,
        training=run.training_predictions,
    output:
        run.path("corpora/{corpus}/suspects.parquet"),
    log:
        run.path("logs/{corpus}/suspects.log"),
    benchmark:
        run.path("benchmarks/{corpus}/suspects.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("analysis"),
        runtime=run.runtime("analysis"),
    params:
        code=run.code("suspects"),
    shell:
        "stage {log:q} suspects --corpus {input.corpus:q} --outside {input.outside:q}"
        " --tested {input.tested:q} --training {input.training:q} --out {output:q}"
