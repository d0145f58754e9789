"""An audit whose stages are called in this process, as the rules call them, which is quick."""

from pathlib import Path

from slotgauge import Results
from slotgauge._files import read_json
from slotgauge._io.writing.checked import write
from slotgauge._members.registry import entries
from slotgauge._results.layout import corpus_folder
from slotgauge._workflow.stages import (
    classify,
    cluster,
    intent_suspects,
    manifest,
    measure,
    prepare,
    read_traffic,
    report,
    suspects,
    tables,
    traffic,
    train,
)


def audit(utterances, models, out, intent_models=(), folds=2, with_page=True, name="c", **entry):
    """`utterances` may also be a path. `entry` has further keys of the corpus."""
    source = utterances if isinstance(utterances, Path) else out / "source.jsonl"
    if source is not utterances:
        write(utterances, source)
    own, answers, plan = out / corpus_folder(name), out / "answers", out / "plan.json"
    corpus, entry = own / "corpus.json", {"path": str(source), "grammar": False, **entry}
    request = {
        "entry": entry,
        "source": None,
        "sha256": {},
        "folds": folds,
        "suspects": "test",
        "intents": True,
    }
    request |= {"has_taggers": bool(models), "has_classifiers": bool(intent_models)}
    prepare.run(name, request | {"learning_curve": False}, corpus, answers, plan)
    planned = read_json(plan)

    def files(names, kind):
        names = names if planned[f"audits_{kind}"] else ()
        return {n: {job: out / f"{kind}-{n}-{job}.npz" for job in planned["audit"]} for n in names}

    tagged, classified = files(models, "spans"), files(intent_models, "intents")
    for kind, files_by_member in (("taggers", tagged), ("classifiers", classified)):
        for model, job, path in each_job(files_by_member):
            one = entries(kind)[model]
            member = {"class": one.class_name, "settings": one.settings("fast"), "seed": 1}
            if kind == "classifiers":
                member["settings"]["out_of_scope"] = planned["out_of_scope"]
            train.run(corpus, job, [], member, path)
    committees, pattern, share = {}, str(out / "{seed}-{share}.json"), f"1-{folds}"
    if planned["audits_spans"]:
        committees["1"] = out / "committee"
        cluster.run(corpus, answers, tagged, committees["1"])
        path = Path(pattern.format(seed=1, share=share))
        classify.run(committees["1"], ["word", "unit"], share, folds, 300, 1, path)
    suspects.run(corpus, answers, plan, [], tagged, {}, own / "suspects.parquet")
    if planned["audits_intents"]:
        intent_suspects.run(corpus, answers, classified, {}, own / "intent_suspects.parquet")
    config = {"corpora": {name: entry}, "seeds": [1], "preset": "fast", "folds": folds}
    inputs = {"committees": committees, "folds": (pattern, [share]), "intents": classified}
    inputs |= {"choices": {}, "curves": {}, "trials": {}, "traffic": {}}
    if "traffic" in entry:
        messages, rows = out / "messages.json", out / "traffic.json"
        read_traffic.run({"path": entry["traffic"], "keys": None, "encoding": None}, messages)
        traffic.run(corpus, messages, [], dict.fromkeys(["model", "threshold", "unit"]), rows)
        inputs["traffic"] = {"rows": rows}
    verdict, table_list = own / "verdict.txt", out / "tables.json"
    measure.run(corpus, answers, plan, inputs, {"kind": None}, config, verdict, table_list)
    manifest.run(plan, table_list, config, own / "manifest.json")
    tables.run([name], [], config, out / "manifest.json")
    if with_page:
        report.run(out / "manifest.json", out / "report.html")
    return Results(out)


def each_job(files):
    return [(model, job, path) for model in files for job, path in files[model].items()]
