rule tag:
    input:
        # The digest stands for the corpus, so that a change to test labels retrains nothing.
        corpus=ancient(rules.prepare.output.corpus),
    output:
        run.path("work/{corpus}/{model}/seed{seed}/{task}.npz"),
    log:
        run.path("logs/{corpus}/{model}/seed{seed}/{task}.log"),
    benchmark:
        run.path("benchmarks/{corpus}/{model}/seed{seed}/{task}.tsv")
    conda:
        lambda wildcards: f"../../envs/{run.model_env(wildcards)}.yaml"
    threads: 1
    resources:
        mem_mb=2000,
    params:
        model=run.model,
        digest=run.task_digest,
    shell:
        "stage {log:q} tag --corpus {input.corpus:q} --task {wildcards.task:q}"
        " --model {params.model:q} --seed {wildcards.seed} --out {output:q}"
