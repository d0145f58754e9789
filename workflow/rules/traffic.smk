checkpoint read_traffic:
    output:
        wiring.path(f"{layout.TRAFFIC_WORK}/{{traffic}}/messages.json"),
    log:
        wiring.path("logs/.traffic/read.{traffic}.log"),
    benchmark:
        wiring.path("benchmarks/.traffic/read.{traffic}.tsv")
    priority: FIRST
    conda:
        "../../envs/corpus.yaml"
    threads: 1
    resources:
        mem_mb=traffic.memory(),
        runtime=traffic.runtime(),
    params:
        source=as_json(traffic.source),
    shell:
        "stage {log:q} read_traffic --source {params.source:q} --out {output:q}"


rule embed_traffic:
    input:
        messages=ancient(wiring.path(f"{layout.TRAFFIC_WORK}/{{traffic}}/messages.json")),
        model=traffic.after_download,
    output:
        wiring.path(f"{layout.TRAFFIC_WORK}/{{traffic}}/vectors.{{key}}.npy"),
    log:
        wiring.path("logs/.traffic/embed.{traffic}.{key}.log"),
    benchmark:
        wiring.path("benchmarks/.traffic/embed.{traffic}.{key}.tsv")
    priority: FOR_THE_VERDICT
    conda:
        traffic.encoder_env
    threads: 4
    resources:
        mem_mb=traffic.memory(),
        runtime=traffic.runtime(),
    params:
        encoder=as_json(traffic.encoder),
    shell:
        "stage {log:q} embed_plain --kind traffic --source {input.messages:q}"
        " --encoder {params.encoder:q} --out {output:q}"


rule embed_plain_corpus:
    input:
        corpus=rules.prepare.output.corpus,
        model=traffic.after_download,
    output:
        wiring.path("work/{corpus}/plain-vectors.npy"),
    log:
        wiring.path("logs/{corpus}/embed-plain.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/embed-plain.tsv")
    priority: FOR_THE_VERDICT
    conda:
        traffic.encoder_env
    threads: 4
    resources:
        mem_mb=wiring.memory("embed"),
        runtime=wiring.runtime("embed"),
    params:
        encoder=as_json(traffic.encoder),
        code=stage_code("embed_plain"),
    shell:
        "stage {log:q} embed_plain --kind corpus --source {input.corpus:q}"
        " --encoder {params.encoder:q} --out {output:q}"


rule study_traffic:
    input:
        corpus=rules.prepare.output.corpus,
        messages=traffic.messages,
        vectors=traffic.vectors,
    output:
        rows=wiring.path("work/{corpus}/traffic.json"),
        messages=wiring.path(f"corpora/{{corpus}}/{layout.TRAFFIC}"),
        topics=wiring.path(f"corpora/{{corpus}}/{layout.TRAFFIC_TOPICS}"),
    log:
        wiring.path("logs/{corpus}/traffic.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/traffic.tsv")
    priority: FOR_THE_VERDICT
    conda:
        "../../envs/traffic.yaml"
    threads: 1
    resources:
        mem_mb=traffic.memory(),
        runtime=traffic.runtime(),
    params:
        settings=as_json(traffic.settings),
        code=stage_code("traffic"),
    shell:
        "stage {log:q} traffic --corpus {input.corpus:q} --messages {input.messages:q}"
        " --vectors {input.vectors:q} --settings {params.settings:q} --out {output.rows:q}"
