rule measure:
    input:
        corpus=rules.prepare.output.corpus,
        committees=expand(rules.cluster.output, seed=run.seeds, allow_missing=True),
        folds=expand(
            rules.classify.output, seed=run.seeds, unit="word", fold=run.folds, allow_missing=True
        ),
        grouped=expand(
            rules.classify.output,
            seed=run.seeds[0],
            unit="utterance",
            fold=run.folds,
            allow_missing=True,
        ),
    output:
        hard=run.path("corpora/{corpus}/hard.jsonl"),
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
        mem_mb=run.memory("analysis"),
        runtime=run.runtime("analysis"),
    params:
        code=run.code("measure"),
    shell:
        "stage {log:q} measure --corpus {input.corpus:q} --committees {input.committees:q}"
        " --folds {input.folds:q} --grouped {input.grouped:q}"
        " --words {output.words:q} --hard {output.hard:q} --out {output.measures:q}"


rule tables:
    input:
        # The manifest vouches for the whole folder, so it waits for these too.
        expand(rules.suspects.output, corpus=run.corpora),
        expand(rules.measure.output.words, corpus=run.corpora),
        measures=expand(rules.measure.output.measures, corpus=run.corpora),
        plans=expand(rules.prepare.output.plan, corpus=run.corpora),
        trials=expand(rules.grammar.output, corpus=run.with_grammar, variant=GRAMMAR_VARIANTS),
    output:
        [
            report(
                run.path(f"{name}.tsv"),
                "../captions/table.rst",
                "Tables",
                labels={"table": caption},
            )
            for name, caption in CAPTIONS.items()
        ],
        expand(run.path("tables/{name}.{suffix}"), name=CAPTIONS, suffix=["md", "tex"]),
        run.path("summary.txt"),
        run.path("verdict.txt"),
        manifest=run.path("manifest.json"),
    log:
        run.path("logs/tables.log"),
    benchmark:
        run.path("benchmarks/tables.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("analysis"),
        runtime=run.runtime("analysis"),
    params:
        config=run.json(),
        code=run.code("tables"),
    shell:
        "stage {log:q} tables --measures {input.measures:q} --plans {input.plans:q}"
        " --trials {input.trials:q} --config {params.config:q} --manifest {output.manifest:q}"


rule page:
    input:
        rules.tables.output,
        expand(rules.measure.output.words, corpus=run.corpora),
        expand(rules.suspects.output, corpus=run.corpora),
        manifest=rules.tables.output.manifest,
    output:
        report(run.path("report.html"), "../captions/page.rst", "Verdict"),
    log:
        run.path("logs/report.log"),
    benchmark:
        run.path("benchmarks/report.tsv")
    conda:
        "../../envs/report.yaml"
    threads: 1
    resources:
        mem_mb=run.memory("analysis"),
        runtime=run.runtime("analysis"),
    params:
        code=run.code("report"),
    shell:
        "stage {log:q} report --manifest {input.manifest:q} --out {output:q}"
