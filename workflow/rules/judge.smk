rule judge:
    input:
        corpus=rules.prepare.output.corpus,
        suspects=wiring.suspects("work"),
    output:
        wiring.path(f"work/{{corpus}}/{layout.JUDGED}"),
    log:
        wiring.path("logs/{corpus}/judge.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/judge.tsv")
    # The key stays on this machine, and the address means what the user meant by it.
    localrule: True
    conda:
        "../../envs/judge.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("analysis"),
        runtime=wiring.runtime("experiment"),
    params:
        request=as_json(wiring.judging.request),
        code=stage_code("judge"),
    shell:
        "stage {log:q} judge --corpus {input.corpus:q} --suspects {input.suspects:q}"
        " --request {params.request:q} --out {output:q}"


rule answered:
    input:
        corpus=rules.prepare.output.corpus,
        suspects=wiring.suspects("work"),
        judged=wiring.judging.judged,
    output:
        wiring.path("corpora/{corpus}/{table}.parquet"),
    log:
        wiring.path("logs/{corpus}/answered/{table}.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/answered/{table}.tsv")
    wildcard_constraints:
        table="suspects|intent_suspects",
    localrule: True
    conda:
        "../../envs/analysis.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("analysis"),
        runtime=wiring.runtime("analysis"),
    params:
        given=wiring.judging.given,
        given_sha256=wiring.judging.given_sha256,
        code=stage_code("answered"),
    shell:
        "stage {log:q} answered --corpus {input.corpus:q} --suspects {input.suspects:q}"
        " --judged {input.judged:q} --given {params.given:q} --out {output:q}"
