rule measure:
    input:
        corpus=rules.prepare.output.corpus,
        committees=expand(rules.cluster.output, seed=run.seeds, allow_missing=True),
        folds=expand(
            rules.classify.output, seed=run.seeds, unit="word", fold=run.folds, allow_missing=True
        ),
    output:
        words=run.path("corpora/{corpus}/words.parquet"),
        measures=run.path("work/{corpus}/measures.json"),
    log:
        run.path("logs/{corpus}/measure.log"),
    benchmark:
        run.path("benchmarks/{corpus}/measure.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=run.code("measure"),
    shell:
        "stage {log:q} measure --corpus {input.corpus:q} --committees {input.committees:q}"
        " --folds {input.folds:q} --words {output.words:q} --out {output.measures:q}"


rule tables:
    input:
        measures=expand(rules.measure.output.measures, corpus=run.corpora),
        plans=expand(rules.prepare.output.plan, corpus=run.corpora),
        trials=expand(rules.grammar.output, corpus=run.with_grammar, variant=GRAMMAR_VARIANTS),
    output:
        [run.path(f"{table}.tsv") for table in TABLES],
        run.path("summary.txt"),
        manifest=run.path("manifest.json"),
    log:
        run.path("logs/tables.log"),
    benchmark:
        run.path("benchmarks/tables.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=1000,
    params:
        config=run.json(),
        code=run.code("tables"),
    shell:
        "stage {log:q} tables --measures {input.measures:q} --plans {input.plans:q}"
        " --trials {input.trials:q} --config {params.config:q} --manifest {output.manifest:q}"
