rule cluster:
    input:
        corpus=rules.prepare.output.corpus,
        outside=rules.prepare.output.outside,
        predictions=run.predictions,
    output:
        run.path("work/{corpus}/cluster/seed{seed}.parquet"),
    log:
        run.path("logs/{corpus}/cluster/seed{seed}.log"),
    benchmark:
        run.path("benchmarks/{corpus}/cluster/seed{seed}.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("analysis"),
        runtime=run.runtime("analysis"),
    params:
        models=run.json("models"),
        code=run.code("cluster"),
    shell:
        "stage {log:q} cluster --corpus {input.corpus:q} --outside {input.outside:q}"
        " --models {params.models:q} --predictions {input.predictions:q} --out {output:q}"


rule classify:
    input:
        rules.cluster.output,
    output:
        run.path("work/{corpus}/classify/seed{seed}/{unit}-fold{fold}.json"),
    log:
        run.path("logs/{corpus}/classify/seed{seed}/{unit}-fold{fold}.log"),
    benchmark:
        run.path("benchmarks/{corpus}/classify/seed{seed}/{unit}-fold{fold}.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("analysis"),
        runtime=run.runtime("analysis"),
    params:
        folds=len(run.folds),
        rounds=run.config["classifier_rounds"],
        code=run.code("classify"),
    shell:
        "stage {log:q} classify --committee {input:q} --unit {wildcards.unit} --fold {wildcards.fold}"
        " --folds {params.folds} --rounds {params.rounds} --seed {wildcards.seed} --out {output:q}"
