checkpoint download:
    input:
        plan=rules.prepare.output.plan,
    output:
        wiring.path("work/{corpus}/{model}/model.json"),
    log:
        wiring.path("logs/{corpus}/{model}/download.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/{model}/download.tsv")
    priority: FIRST
    localrule: True
    conda:
        "../../envs/pretrained.yaml"
    threads: 1
    resources:
        mem_mb=wiring.memory("prepare"),
        runtime=wiring.runtime("prepare"),
    params:
        request=as_json(training.model_request),
        code=stage_code("download"),
    shell:
        "stage {log:q} download --member {wildcards.model:q} --plan {input.plan:q}"
        " --request {params.request:q} --out {output:q}"


# These rules' outputs are named after what decides them, so a new corpus.json alone is no reason
# to run them: correcting test labels retrains nothing.
# Given rules.prepare.output.corpus itself, `ancient` would mark it for every other rule too.
STORED_CORPUS = wiring.path("corpora/{corpus}/corpus.json")


rule embed:
    input:
        corpus=ancient(STORED_CORPUS),
        model=training.after_download,
    output:
        wiring.path("work/{corpus}/{model}/vectors.{key}.npy"),
    log:
        wiring.path("logs/{corpus}/{model}/embed.{key}.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/{model}/embed.{key}.tsv")
    priority: FIRST
    conda:
        training.encoder_env
    threads: 4
    resources:
        mem_mb=wiring.memory("embed"),
        runtime=wiring.runtime("embed"),
    params:
        encoder=as_json(training.encoder),
    shell:
        "stage {log:q} embed --corpus {input.corpus:q} --encoder {params.encoder:q} --out {output:q}"


rule train:
    input:
        corpus=ancient(STORED_CORPUS),
        model=training.after_download,
        vectors=ancient(training.vectors),
    output:
        wiring.path("work/{corpus}/{model}/{subfolder}/{job}.{key}.npz"),
    log:
        wiring.path("logs/{corpus}/{model}/{subfolder}/{job}.{key}.log"),
    benchmark:
        wiring.path("benchmarks/{corpus}/{model}/{subfolder}/{job}.{key}.tsv")
    wildcard_constraints:
        subfolder=r"seed\d+|intents",
    priority: wiring.priority
    conda:
        training.env
    threads: lambda wildcards: training.member(wildcards).threads
    resources:
        mem_mb=wiring.memory(),
        runtime=wiring.runtime(),
        gpu=lambda wildcards: training.member(wildcards).gpus or None,
    params:
        member=as_json(training.recipe),
    shell:
        "stage {log:q} train --corpus {input.corpus:q} --job {wildcards.job:q}"
        " --vectors {input.vectors:q} --member {params.member:q} --out {output:q}"
