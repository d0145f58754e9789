"""`score` and `compare`: systems' outputs against the reference, and against each other."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar, Unpack

from slotgauge._api.arguments import (
    Data,
    Labels,
    PathName,
    Unit,
    as_names,
    read_options,
    refuse_existing,
)
from slotgauge._api.error_file import require_a_known_ending, write_errors
from slotgauge._api.result import collected_notes
from slotgauge._api.score_results import Comparison, Scores
from slotgauge._api.sides import Sides, have_words, read_sides
from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.in_memory import paths_in, read_given
from slotgauge._io.reading import read_splits, repair_notes
from slotgauge._model.corpus import Repair, Utterance
from slotgauge._model.outputs import Systems, with_intents
from slotgauge._model.scope import Scope, require_names_found
from slotgauge._scoring.error_list import error_rows
from slotgauge._scoring.matcher import VALUES, Matcher, Rules
from slotgauge._scoring.naming import Naming
from slotgauge._scoring.rejection import with_threshold
from slotgauge._scoring.scorecard import is_scored_on_spans, known_slots, scorecard
from slotgauge._scoring.synonyms import synonyms_of
from slotgauge._scoring.unknown_labels import possibly_out_of_scope

Kind = TypeVar("Kind", Scores, Comparison)


class Options(TypedDict, total=False):
    """The options of `slotgauge score`, under the same names."""

    by: Literal["spans", "values"] | None
    distinct: Literal["utterance", "document", "no"] | None
    map: Mapping[str, str] | None
    ignore: str | Iterable[str] | None
    out_of_scope: str | Iterable[str] | None
    threshold: float | None
    train: Data
    unit: Unit
    errors: PathName | None
    format: str | None
    encoding: str
    labels: Labels
    columns: str | None
    keys: str | None
    prediction_columns: str | None
    prediction_key: str | None
    prediction_intent: str | None


def score(reference: Data, predicted: Data = None, **options: Unpack[Options]) -> Scores:
    """Score one output, as `slotgauge score` does.

    A side may also be a list of tags for each utterance, and `predicted` a list of a model's
    answers. Without `predicted`, the reference holds the prediction beside its labels.

    The options are by, distinct, map, ignore, out_of_scope, threshold, train, unit, errors, format,
    encoding, labels, columns, keys, prediction_columns, prediction_key and prediction_intent.
    """
    name = str(predicted) if isinstance(predicted, str | Path) else "predicted"
    return _scored(Scores, reference, None if predicted is None else {name: predicted}, options)


def compare(
    reference: Data, predictions: Mapping[str, Data], **options: Unpack[Options]
) -> Comparison:
    """Compare systems, with the options of `score`. A list of paths is one system's runs."""
    return _scored(Comparison, reference, predictions, options)


class _Prepared(NamedTuple):
    matcher: Matcher
    systems: Systems
    earlier: dict[str, list[Utterance]]
    repairs: list[Repair]
    scope: Scope
    possibly_out_of_scope: list[dict[str, Any]]


def _scored(
    kind: type[Kind], reference: Data, predictions: Mapping[str, Data] | None, options: Options
) -> Kind:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"There is no option {name!r}. {suggest(name, Options.__annotations__)}")
    if errors := options.get("errors"):
        require_a_known_ending(Path(errors))
        refuse_existing(Path(errors))
    with collected_notes() as notes:
        prepared = _prepared(reference, predictions, options, notes)
        found = (_of_one if kind is Scores else _of_several)(prepared, options.get("unit"))
        matcher, systems, earlier, repairs, scope, doubts = prepared
        found |= {"possibly_out_of_scope": doubts} if doubts else {}
        rows = partial(error_rows, matcher, systems, known_slots(matcher.given, earlier), scope)
        if errors:
            write_errors(rows(), Path(errors))
    return kind(found, notes, repairs, rows)


def _of_one(prepared: _Prepared, unit: Unit) -> dict[str, Any]:
    [[output, *other_runs]] = prepared.systems.values()
    if other_runs:
        raise SlotgaugeError("`score` takes one output. Give several runs to `compare`.")
    matched = prepared.matcher.matched(output)
    found = scorecard(prepared.matcher, matched, prepared.earlier, prepared.scope)
    if unit:
        from slotgauge._scoring.comparison import intervals  # it needs SciPy, which is slow

        found |= intervals(prepared.matcher, matched.output, prepared.scope, unit)
    return found


def _of_several(prepared: _Prepared, unit: Unit) -> dict[str, Any]:
    from slotgauge._scoring import comparison  # it needs SciPy, which is slow to import

    matcher, systems, earlier, _, scope, doubts = prepared
    found = comparison.compare(matcher, systems, earlier, scope, unit)
    if doubts:
        found |= comparison.without_intents(matcher, systems, {d["intent"] for d in doubts}, unit)
    return found


def _prepared(
    reference: Data, predictions: Mapping[str, Data] | None, options: Options, notes: list[str]
) -> _Prepared:
    get: Callable[[str], Any] = options.get
    encoding = options.get("encoding", "utf-8")
    rules = Rules(get("by"), get("distinct"))
    rules.require_sound()
    reading = read_options(get("format"), encoding, get("labels"), get("columns"), get("keys"))
    fields = get("prediction_columns"), get("prediction_key"), get("prediction_intent")
    sides = read_sides(reference, predictions, reading, fields)
    # The reference's file may also be an output, whose intents were used after all.
    used = {repr(run.options.intent_key) for run in sides.by_source.values()}
    of_the_corpus = [repair for repair in sides.corpus.repairs if repair.detail not in used]
    notes += repair_notes(of_the_corpus)
    earlier = _earlier_splits(sides, get("train"))
    labelled = [*sides.corpus.utterances, *earlier.get("train", ())]

    outputs = [run.output for run in sides.by_source.values()]
    ignore, out_of_scope = as_names(get("ignore")), as_names(get("out_of_scope"))
    naming = Naming(labelled, outputs, get("map") or {}, ignore, out_of_scope)
    require_names_found(out_of_scope, naming.intents_found)
    systems: Systems = {
        name: [naming.applied(run.output) for run in runs.values()]
        for name, runs in sides.runs.items()
    }
    repairs = {source: naming.unsettled(run.repairs) for source, run in sides.by_source.items()}
    notes += _notes_on_runs(sides, repairs)
    if get("threshold") is not None and not any(output.confidences for output in outputs):
        raise SlotgaugeError("--threshold needs confidences in the intents, and none were read.")
    systems, unmoved = with_threshold(systems, get("threshold"), naming.scope)
    notes += unmoved

    paths = [*paths_in(reference), *paths_in(get("train"))]
    synonyms = partial(synonyms_of, sides.corpus, paths, encoding)
    given, has_words = naming.scope.merged(sides.reference), have_words(sides.reference)
    if not has_words:  # or all utterances of one length would be taken for copies
        given = [replace(u, words=(str(n),) * len(u.words)) for n, u in enumerate(given)]
    matcher = Matcher(given, systems, rules._replace(ignore=naming.ignored, synonyms=synonyms))
    if matcher.by == VALUES and not has_words:
        raise SlotgaugeError("The reference has tags and no words, so it has no values to match.")
    notes += matcher.notes
    all_repairs = [*of_the_corpus, *(one for its in repairs.values() for one in its)]
    notes += _notes_on_unlabelled(given, systems, naming.scope)
    doubts = possibly_out_of_scope(given, earlier.get("train", ()), systems, naming.scope)
    return _Prepared(
        matcher,
        systems,
        earlier,
        all_repairs,
        naming.scope,
        doubts if with_intents(systems) else [],
    )


def _earlier_splits(sides: Sides, train: Data) -> dict[str, list[Utterance]]:
    """Return train and dev, from the reference if only its test split is scored."""
    if paths := paths_in(train):
        return {"train": read_splits({"train": paths}, sides.reading).split("train")}
    if train is not None:
        return {"train": list(read_given(train, "train", sides.reading).utterances)}
    splits = ("train", "dev") if len(sides.reference) < len(sides.corpus.utterances) else ()
    return {split: its for split in splits if (its := sides.corpus.split(split))}


def _notes_on_unlabelled(given: Sequence[Utterance], systems: Systems, scope: Scope) -> list[str]:
    unlabelled = sum(not utterance.intent for utterance in given)
    said = {intent for runs in systems.values() for run in runs for intent in run.intents or ()}
    if not unlabelled or scope.labels or said.isdisjoint({None, scope.label}):
        return []
    return [
        f"note: {unlabelled:,} utterances of the reference have no intent, so no answer to them is "
        "scored. If they are out of scope, label them `oos`. (pandas reads `None` as an empty cell "
        "unless it is given keep_default_na=False.)"
    ]


def _notes_on_runs(sides: Sides, repairs: Mapping[str, Sequence[Repair]]) -> Iterator[str]:
    for source, run in sides.by_source.items():
        yield from repair_notes(repairs[source])
        if run.intents_may_be_copied:
            yield (
                f"note: every intent in {source} is the reference's. If they were copied from it, "
                "their score means nothing."
            )
        elif run.output.intents is None and any(u.intent for u in run.reference):
            yield f"note: the reference has intents, but none were scored for {source}."
        if not is_scored_on_spans(run.reference, run.output) and any(
            u.spans for u in run.reference
        ):
            yield f"note: {source} has intents alone, so its spans are not scored."
