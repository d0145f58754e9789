# Which tables apply is not known at the start, so most are no outputs: see lost_tables.py.
rule measure:
    input:
        corpus=rules.prepare.output.corpus,
        answers=rules.prepare.output.answers,
        plan=rules.prepare.output.plan,
        committees=as_input(wiring.committees),
        folds=wiring.folds,
        choices=as_input(training.choices),
        intents=as_input(intent_training.predictions),
        curves=as_input(wiring.curves),
        trials=as_input(wiring.trials),
        traffic=as_input(traffic.outputs),
    output:
        table_list=wiring.path(f"work/{{corpus}}/{layout.TABLE_LIST}"),
        words=wiring.path("corpora/{corpus}/words.parquet"),
        utterances=wiring.path("corpora/{corpus}/utterances.parquet"),
        hard=wiring.path("corpora/{corpus}/hard.jsonl"),
        verdict=wiring.path("corpora/{corpus}/verdict.txt"),
    log:
        wiring.path("logs/{corpus}/measure.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/measure.tsv")
    priority: FOR_THE_VERDICT
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("analysis"),
        runtime=wiring.runtime("analysis"),
    params:
        inputs=by_name(
            committees=wiring.committees,
            folds=wiring.fold_pattern,
            choices=training.choices,
            intents=intent_training.predictions,
            curves=wiring.curves,
            trials=wiring.trials,
            traffic=traffic.outputs,
        ),
        about=as_json(wiring.about),
        settings=as_json(wiring.settings),
        code=stage_code("measure"),
    shell:
        "stage {log:q} measure --corpus {input.corpus:q} --answers {input.answers:q}"
        " --plan {input.plan:q} --inputs {params.inputs:q} --about {params.about:q}"
        " --settings {params.settings:q} --verdict {output.verdict:q}"
        " --table-list {output.table_list:q}"


rule manifest:
    input:
        rules.measure.output,
        wiring.suspects("corpora"),
        plan=rules.prepare.output.plan,
        table_list=rules.measure.output.table_list,
    output:
        wiring.path("corpora/{corpus}/manifest.json"),
    log:
        wiring.path("logs/{corpus}/manifest.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/manifest.tsv")
    localrule: True
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("prepare"),
        runtime=wiring.runtime("prepare"),
    params:
        settings=as_json(wiring.settings),
        code=stage_code("manifest"),
    shell:
        "stage {log:q} manifest --plan {input.plan:q} --table-list {input.table_list:q}"
        " --settings {params.settings:q} --out {output:q}"


rule tables:
    input:
        wiring.outputs(*rules.measure.output, *rules.manifest.output),
    output:
        tables=[
            report(
                wiring.path(f"tables/{name}.tsv"),
                "../captions/table.rst",
                "Tables",
                labels={"table": TABLES[name].caption},
            )
            for name in USUAL_TABLES
        ],
        summary=report(
            wiring.path(layout.SUMMARY),
            "../captions/table.rst",
            "Tables",
            labels={
                "table": "The scores, clusters and indicators, as Béchet and Raymond give them"
            },
        ),
        verdict=wiring.path(layout.VERDICT),
        manifest=wiring.path(layout.MANIFEST),
        compared=touch(wiring.path(COMPARED)),
    log:
        wiring.path("logs/tables.log"),
    benchmark:
        wiring.path("benchmarks/tables.tsv")
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("analysis"),
        runtime=wiring.runtime("analysis"),
    params:
        corpora=as_json(fetching.at_hand),
        not_fetched=as_json(fetching.failures),
        settings=as_json(wiring.settings),
        code=stage_code("tables"),
    shell:
        "stage {log:q} tables --corpora {params.corpora:q} --not-fetched {params.not_fetched:q}"
        " --settings {params.settings:q} --manifest {output.manifest:q}"


rule page:
    input:
        wiring.outputs(*rules.measure.output, *rules.answered.output, table="suspects"),
        tables=rules.tables.output.tables,
        manifest=rules.tables.output.manifest,
    output:
        page=report(wiring.path(layout.PAGE), "../captions/page.rst", "Verdict"),
        for_papers=[wiring.path(file) for file in layout.PAPER_FILES],
        # Outputs must be known at the start, when a catalog corpus may yet be left out.
        reviews=[wiring.path(layout.review_page(name)) for name in fetching.users_own],
    log:
        wiring.path("logs/report.log"),
    benchmark:
        wiring.path("benchmarks/report.tsv")
    conda:
        "../../envs/report.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("analysis"),
        runtime=wiring.runtime("analysis"),
    params:
        code=stage_code("report"),
    shell:
        "stage {log:q} report --manifest {input.manifest:q} --out {output.page:q}"
