from slotgauge._workflow.wiring.run import by_name


rule measure:
    input:
        corpus=rules.prepare.output.corpus,
        answers=rules.prepare.output.answers,
        plan=rules.prepare.output.plan,
        committees=paths_in(run.committees),
        folds=run.folds,
        choices=paths_in(training.choices),
        intents=paths_in(intent_training.predictions),
        curves=paths_in(run.curves),
        trials=paths_in(run.trials),
        # The manifest vouches for the corpus's whole folder, so it waits for the suspects too.
        suspects=rules.suspects.output,
        intent_suspects=run.intent_suspects,
    output:
        tables=[run.path(f"corpora/{{corpus}}/{file}") for file in layout.CORPUS_TABLE_FILES],
        words=run.path("corpora/{corpus}/words.parquet"),
        utterances=run.path("corpora/{corpus}/utterances.parquet"),
        hard=run.path("corpora/{corpus}/hard.jsonl"),
        verdict=run.path("corpora/{corpus}/verdict.txt"),
        manifest=run.path("corpora/{corpus}/manifest.json"),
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
        inputs=by_name(
            committees=run.committees,
            folds=run.fold_pattern,
            choices=training.choices,
            intents=intent_training.predictions,
            curves=run.curves,
            trials=run.trials,
        ),
        about=as_json(run.about),
        settings=as_json(run.settings),
        code=stage_code("measure"),
    shell:
        "stage {log:q} measure --corpus {input.corpus:q} --answers {input.answers:q}"
        " --plan {input.plan:q} --inputs {params.inputs:q} --about {params.about:q}"
        " --settings {params.settings:q} --manifest {output.manifest:q}"


rule tables:
    input:
        corpora=expand(rules.measure.output, corpus=run.corpora),
    output:
        tables=[
            report(
                run.path(table.file),
                "../captions/table.rst",
                "Tables",
                labels={"table": table.caption},
            )
            for table in TABLES.values()
        ],
        formatted=expand(run.path("tables/{name}.{suffix}"), name=TABLES, suffix=["md", "tex"]),
        summary=run.path(layout.SUMMARY),
        verdict=run.path(layout.VERDICT),
        manifest=run.path(layout.MANIFEST),
        compared=touch(run.path(COMPARED)),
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
        corpora=as_json(lambda wildcards: list(run.config.corpora)),
        settings=as_json(run.settings),
        code=stage_code("tables"),
    shell:
        "stage {log:q} tables --corpora {params.corpora:q} --settings {params.settings:q}"
        " --manifest {output.manifest:q}"


rule page:
    input:
        tables=rules.tables.output.tables,
        corpora=expand(rules.measure.output, corpus=run.corpora),
        suspects=expand(rules.suspects.output, corpus=run.corpora),
        manifest=rules.tables.output.manifest,
    output:
        page=report(run.path(layout.PAGE), "../captions/page.rst", "Verdict"),
        for_papers=[run.path(file) for file in layout.PAPER_FILES],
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
        code=stage_code("report"),
    shell:
        "stage {log:q} report --manifest {input.manifest:q} --out {output.page:q}"
