rule cluster:
    input:
        corpus=rules.prepare.output.corpus,
        answers=rules.prepare.output.answers,
        # Without these, a member that was left out last time would stay left out.
        choices=as_input(training.choices),
        predictions=as_input(training.predictions),
    output:
        directory(wiring.path("work/{corpus}/cluster/committee{seed}")),
    log:
        wiring.path("logs/{corpus}/cluster/seed{seed}.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/cluster/seed{seed}.tsv")
    priority: FOR_THE_VERDICT
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("analysis"),
        runtime=wiring.runtime("analysis"),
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
        wiring.path("work/{corpus}/classify/seed{seed}/fold{share}.json"),
    log:
        wiring.path("logs/{corpus}/classify/seed{seed}/fold{share}.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/classify/seed{seed}/fold{share}.tsv")
    priority: FOR_THE_VERDICT
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("analysis"),
        runtime=wiring.runtime("analysis"),
    params:
        by=as_json(wiring.fold_kinds),
        folds=wiring.config.folds,
        rounds=wiring.config.classifier_rounds,
        code=stage_code("classify"),
    shell:
        "stage {log:q} classify --committee {input.committee:q} --by {params.by:q} --share {wildcards.share}"
        " --folds {params.folds} --rounds {params.rounds} --seed {wildcards.seed} --out {output:q}"
