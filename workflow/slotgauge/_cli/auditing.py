"""`audit`, `init` and `run`: the commands that drive the workflow."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slotgauge._cli import options, permission
from slotgauge._errors import SlotgaugeError
from slotgauge._io.options import AS_RECOGNISED, READING_KEYS, ReadOptions
from slotgauge._io.writing.in_place import save_text

_CONFIG = Path("config.yaml")
_COMMITTEE, _TRAFFIC, _FURTHER = "The committee", "Messages from real use", "Further work"


@options.reads_a_corpus
def audit(
    out: Annotated[Path, Option(help="The folder for the results. A rerun keeps finished work.")],
    files: Annotated[
        list[Path] | None,
        Argument(metavar="[PATH]...", help="A corpus's files or folders, or its catalog name."),
    ] = None,
    train: options.Train = None,
    dev: options.Dev = None,
    test: options.Test = None,
    name: Annotated[str | None, Option(help="The corpus's name in the results.")] = None,
    models: Annotated[
        str | None,
        Option(
            help="The committee, or none. Your own is module:Class. Default: the preset's.",
            rich_help_panel=_COMMITTEE,
        ),
    ] = None,
    preset: Annotated[
        str, Option(help="standard, or fast (no pretrained member), or paper.")
    ] = "standard",
    predictions: Annotated[
        list[str] | None,
        Option(metavar="NAME=FILE", help="Add a system's output. Repeat a name for further runs."),
    ] = None,
    traffic: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Messages from real use: a message a line, a table or a log.",
            rich_help_panel=_TRAFFIC,
        ),
    ] = None,
    traffic_keys: Annotated[
        str | None,
        Option(
            metavar="ROLE=NAME,...",
            help="Its fields: text, intent, confidence, speaker, user.",
            rich_help_panel=_TRAFFIC,
        ),
    ] = None,
    traffic_encoding: Annotated[
        str | None, Option(help="Its encoding, if not UTF-8.", rich_help_panel=_TRAFFIC)
    ] = None,
    seeds: Annotated[
        int,
        Option(min=1, max=100, help="How many seeds to train with.", rich_help_panel=_COMMITTEE),
    ] = 1,
    suspects: Annotated[
        str, Option(help="Look for wrong labels in: test or all.", rich_help_panel=_FURTHER)
    ] = "test",
    encoder: Annotated[
        str | None,
        Option(
            metavar="MODEL",
            help="The pretrained model: a hub name or a folder.",
            rich_help_panel=_COMMITTEE,
        ),
    ] = None,
    sentence_model: Annotated[
        str | None,
        Option(
            metavar="MODEL",
            help="The same for whole sentences, as for intents.",
            rich_help_panel=_COMMITTEE,
        ),
    ] = None,
    grammar: Annotated[
        bool, Option("--grammar", help="Also run the grammar experiment.", rich_help_panel=_FURTHER)
    ] = False,
    intents: Annotated[
        bool | None,
        Option(
            help="Audit the intents too. Default: unless the preset is paper.",
            rich_help_panel=_FURTHER,
        ),
    ] = None,
    learning_curve: Annotated[
        bool,
        Option(
            "--learning-curve",
            help="Also train on less, to see if more would help.",
            rich_help_panel=_FURTHER,
        ),
    ] = False,
    judge: options.Judge = None,
    judge_model: options.JudgeModel = None,
    judge_questions: options.JudgeQuestions = None,
    judge_timeout: options.JudgeTimeout = None,
    guidelines: options.Guidelines = None,
    unit: options.Unit = None,
    cores: options.Cores = None,
    by: options.By = None,
    distinct: options.Distinct = None,
    renames: options.Renames = None,
    ignore: options.Ignore = None,
    out_of_scope: options.OutOfScope = None,
    threshold: options.Threshold = None,
    prediction_columns: options.PredictionColumns = None,
    prediction_key: options.PredictionKey = None,
    prediction_intent: options.PredictionIntent = None,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Train a committee of taggers on a corpus, and say how good a benchmark it is."""
    from slotgauge._cli.display import progress
    from slotgauge._members.registry import SENTENCE_MEMBER, committee_of, entries
    from slotgauge._workflow.driving.audit import run_audit

    committee = committee_of(preset) if models is None else _names(models)
    pretrained = [n for n, one in entries("taggers").items() if one.pretrained and n in committee]
    if encoder and not pretrained:
        raise SlotgaugeError("--encoder has no effect unless --models lists encoder or finetuned.")
    named = dict.fromkeys(pretrained, encoder) | {SENTENCE_MEMBER: sentence_model}
    given = {
        **{"path": files or None, "train": train or None, "dev": dev or None, "test": test or None},
        **{key: getattr(reading, key) for key in READING_KEYS},
        "predictions": _systems(predictions or []) or None,
        "prediction_columns": prediction_columns,
        "prediction_key": prediction_key,
        "prediction_intent": prediction_intent,
        **{"by": by, "distinct": distinct, "map": options.renames_in(renames) or None},
        "ignore": list(dict.fromkeys(ignore or ())) or None,
        "out_of_scope": list(dict.fromkeys(out_of_scope or ())) or None,
        "threshold": threshold,
        **{"traffic": traffic, "traffic_keys": traffic_keys, "traffic_encoding": traffic_encoding},
        "intents": intents,
        "learning_curve": learning_curve or None,
        "models": None if models is None else _names(models),
        "preset": preset,
        "suspects": suspects,
        **{"judge": judge, "judge_model": judge_model, "guidelines": guidelines},
        **{"judge_questions": judge_questions, "judge_timeout": judge_timeout},
        "unit": unit,
        "grammar": grammar,
        "settings": {member: {"model": model} for member, model in named.items() if model} or None,
        "seeds": range(1, seeds + 1),
    }
    with progress(out) as display, run_audit(out, name, given, cores, display):
        last_words = display.last_words(out)
    print(last_words)


def init(config: Annotated[Path, Argument(help="The file to write.")] = _CONFIG) -> None:
    """Write a configuration to edit, for auditing several corpora together."""

    config = config / _CONFIG if config.is_dir() else config
    options.refuse_existing(config)
    save_text(config, Path(__file__).with_name("template.yaml").read_text(encoding="utf-8"))
    print(f"Wrote {config}. Edit it, then: slotgauge run {config}")


def run(
    arguments: Annotated[
        list[str] | None, Argument(metavar="[CONFIG] [SNAKEMAKE OPTIONS]", show_default=False)
    ] = None,
    cores: options.Cores = None,
) -> None:
    """Run a configuration (config.yaml by default). Other options go to Snakemake, such as -n."""
    from slotgauge._cli.display import progress
    from slotgauge._config.validation import complete, read_config
    from slotgauge._workflow.driving.caches import with_writable_caches
    from slotgauge._workflow.driving.snakemake import claimed, command, run_watched
    from slotgauge._workflow.wiring.fetching import why_not_fetched

    passed = list(arguments or [])
    path = Path(passed.pop(0)) if passed and not passed[0].startswith("-") else _CONFIG
    given = read_config(path)
    permission.require_to_run(path, given)
    if passed:
        snakemake = command(path, cores, passed)
        os.execve(snakemake[0], snakemake, with_writable_caches(os.environ, Path()))
    config, notes = complete(given)
    for note in notes:
        print(note)
    results = Path(config.results)
    with (
        progress(results if len(config.corpora) == 1 else None) as display,
        claimed(results, config) as held_lock,
    ):
        run_watched(path, cores, Path(), held_lock, display)
        last_words = display.last_words(results)
    print(last_words, *why_not_fetched(config).values(), sep="\n\n")


def _names(text: str) -> list[str]:
    return [] if text == "none" else [name.strip() for name in text.split(",") if name.strip()]


def _systems(pairs: list[str]) -> dict[str, list[str]]:
    systems: dict[str, list[str]] = {}
    for pair in pairs:
        name, _, path = pair.partition("=")
        if not (name and path):
            raise SlotgaugeError(f"--predictions {pair}: write NAME=FILE.")
        systems.setdefault(name, []).append(path)
    return systems
