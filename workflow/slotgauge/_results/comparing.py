"""Two audits of a corpus: their systems on the test utterances that both have, and new suspects."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from slotgauge._io.outputs.placing import on_other_words
from slotgauge._model.corpus import Utterance, unspaced
from slotgauge._model.normal_form import normal_label
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.scope import scope_of
from slotgauge._model.tasks import places, tested
from slotgauge._results.folder import Results
from slotgauge._results.utterances import INTENT, SPANS, runs_of
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.matcher import Matcher, Rules
from slotgauge._scoring.scores import ACCURACY, F1
from slotgauge._scoring.systems import gap_between
from slotgauge._scoring.versions import matched
from slotgauge._stats.units import units_of

# A suspect is new if it is among the first few now, and was not among many more before.
_FIRST_FEW, _MANY_MORE = 50, 200


class Audit(NamedTuple):
    results: Results
    name: str


def compare_audits(old: Audit, new: Audit, rules: Rules, unit: str | None) -> dict[str, Any]:
    """Both sides are scored by the new labels and `rules`, so that only the systems differ."""
    corpora = [audit.results.corpus(audit.name).in_normal_form() for audit in (old, new)]
    tests, scope = list(map(tested, corpora)), scope_of(corpora[1])
    pairs = [
        (before.number, after.number)
        for before, after in matched(*tests).pairs
        if before.characters == after.characters and len(before.utterances) == len(after.utterances)
    ]
    found = {"shared_test_utterances": len(pairs), "new_suspects": list(_new_suspects(old, new))}
    if not pairs:
        return found | {"systems": []}
    reference, rows = [tests[1][number] for _, number in pairs], []
    units = units_of(reference, unit or new.results.manifest["settings"].get("unit"))
    before = _runs(old, tests[0], [number for number, _ in pairs], reference)
    after = _runs(new, tests[1], [number for _, number in pairs], reference)
    for measure, system in (key for key in after if key in before):
        sides = {"old": before[measure, system], "new": after[measure, system]}
        matcher = Matcher(reference, sides, rules) if measure == F1 else None
        both = Comparison(reference, sides, measure, units, matcher, scope)
        if all(runs[0].any() for runs in both.counts.values()):
            rows.append({"model": system, "measure": measure} | _change(both))
    return found | {"systems": rows}


def _runs(
    audit: Audit, test: Sequence[Utterance], numbers: Sequence[int], reference: Sequence[Utterance]
) -> dict[tuple[str, str], list[SystemOutput]]:
    """Return the runs on the reference's words, under their measure and their system."""
    utterances = audit.results.utterances(audit.name)
    own_words, found = [test[number] for number in numbers], {}
    for measure, prefix in ((F1, SPANS), (ACCURACY, INTENT)):
        for column in utterances.columns[utterances.columns.str.startswith(prefix)]:
            system = column.removeprefix(prefix)
            runs = (run.part(numbers) for run in runs_of(utterances, system))
            found[measure, system] = [_moved(run, own_words, reference) for run in runs]
    return found


def _moved(
    output: SystemOutput, own_words: Sequence[Utterance], reference: Sequence[Utterance]
) -> SystemOutput:
    """The two audits may have cut the same text into other words."""
    spans, strays, nothing = [], [], [()] * len(reference)
    rows = zip(own_words, reference, output.spans or nothing, output.strays or nothing, strict=True)
    for own, other, its_spans, its_strays in rows:
        moved, new_strays = on_other_words(Utterance(own.words, its_spans).in_normal_form(), other)
        spans.append(moved)
        strays.append(its_strays + new_strays)
    # An audit stores a rejection under its label, so what has no intent there is no rejection.
    failed = [intent is None for intent in output.intents or ()] or None
    return output._replace(spans=spans, strays=strays, failed=failed)


def _change(both: Comparison) -> dict[str, Any]:
    old, new = (row[both.measure] for row in both.scores())
    gap = gap_between(both.counts["new"], both.counts["old"], both.units)
    return {"old": old, "new": new, **gap.interval().columns("change"), "p_value": gap.p_value}


def _new_suspects(old: Audit, new: Audit) -> Iterator[dict[str, Any]]:
    known = {identity for identity, _ in _suspects(old, _MANY_MORE)}
    return (row for identity, row in _suspects(new, _FIRST_FEW) if identity not in known)


def _suspects(audit: Audit, most: int) -> Iterator[tuple[object, dict[str, Any]]]:
    results, name = audit
    corpus = results.corpus(name)
    utterance_at = dict(zip(places(corpus), corpus.utterances, strict=True))
    tables = results.suspects(name), results.intent_suspects(name)
    rows = [row for table in tables for row in table.head(most).to_dict("records")]
    for rank, row in enumerate(sorted(rows, key=lambda row: -row["score"])[:most], start=1):
        utterance = utterance_at[row["split"], row["utterance"]]
        texts = unspaced(utterance.text), unspaced(row["text"]), row["reference"]
        identity = tuple(map(normal_label, texts))
        place = {"file": utterance.origin and utterance.origin.file, "line": utterance.line}
        said = {key: row[key] for key in ("text", "reference", "proposed")}
        yield identity, {"rank": rank, **place, **said, "reason": row.get("reason", "wrong intent")}
