rule cluster:
    input:
        corpus=rules.prepare.output.corpus,
        answers=rules.prepare.output.answers,
        # Without these, a member that was left out last time would stay left out.
        choices=paths_in(training.choices),
        predictions=paths_in(training.predictions),
    output:
        directory(run.path("work/{corpus}/cluster/committee{seed}")),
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
        predictions=as_json(training.predictions),
        code=stage_code("cluster"),
    shell:
        "stage {log:q} cluster --corpus {input.corpus:q} --answers {input.answers:q}"
        " --predictions {params.predictions:q} --out {output:q}"


rule classify:
    input:
        committee=rules.cluster.output[0],
    output:
        run.path("work/{corpus}/classify/seed{seed}/{by}-fold{share}.json"),
    log:
        run.path("logs/{corpus}/classify/seed{seed}/{by}-fold{share}.log"),
    benchmark:
        run.path("benchmarks/{corpus}/classify/seed{seed}/{by}-fold{share}.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("analysis"),
        runtime=run.runtime("analysis"),
    params:
        folds=run.config.folds,
        rounds=run.config.classifier_rounds,
        code=stage_code("classify"),
    shell:
        "stage {log:q} classify --committee {input.committee:q} --by {wildcards.by} --share {wildcards.share}"
        " --folds {params.folds} --rounds {params.rounds} --seed {wildcards.seed} --out {output:q}"
