"""Two audits of a corpus: their systems on the test utterances that both have, and new suspects."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from slotgauge._io.outputs.passages import passage_of
from slotgauge._io.outputs.placing import place
from slotgauge._model.answers import Answer
from slotgauge._model.corpus import Utterance, unspaced
from slotgauge._model.intents import intents_of, normal_intent
from slotgauge._model.tasks import places, tested
from slotgauge._results.folder import Results
from slotgauge._results.utterances import INTENT, stored_intents, stored_runs
from slotgauge._scoring.intent_scores import accuracy_counts
from slotgauge._scoring.scores import answer_counts
from slotgauge._scoring.systems import compare_systems, system_scores
from slotgauge._scoring.versions import matched
from slotgauge._stats.resampling import Counts
from slotgauge._stats.units import sum_by_unit, units_of

# A suspect is new if it is among the first few now, and was not among many more before.
_FIRST_FEW, _MANY_MORE = 50, 200


class Audit(NamedTuple):
    results: Results
    name: str


def compare_audits(old: Audit, new: Audit) -> dict[str, Any]:
    """Both audits' systems are scored against the new labels, so that only the systems differ."""
    tests = [tested(audit.results.corpus(audit.name)) for audit in (old, new)]
    pairs = [
        (before.number, after.number)
        for before, after in matched(*tests).pairs
        if before.characters == after.characters and len(before.utterances) == len(after.utterances)
    ]
    found = {"shared_test_utterances": len(pairs), "new_suspects": list(_new_suspects(old, new))}
    if not pairs:
        return found | {"systems": []}
    reference, rows = [tests[1][number] for _, number in pairs], []
    units = units_of(reference).numbers
    before, after = (
        _counts(audit, test, numbers, reference)
        for audit, test, numbers in zip((old, new), tests, zip(*pairs, strict=True), strict=True)
    )
    for measure, system in (key for key in after if key in before):
        sides = {
            side: [sum_by_unit(counts, units) for counts in runs[measure, system]]
            for side, runs in (("old", before), ("new", after))
        }
        rows.append({"model": system, "measure": measure} | _change(sides))
    return found | {"systems": rows}


def _counts(
    audit: Audit, test: Sequence[Utterance], numbers: Sequence[int], reference: Sequence[Utterance]
) -> dict[tuple[str, str], list[Counts]]:
    """Return each run's counts by utterance, under its measure and its system."""
    results, name = audit
    words, utterances, counts = results.words(name), results.utterances(name), {}
    scored = results.table("tagging")
    for system in scored.loc[scored["corpus"] == name, "model"]:
        counts["f1", system] = [
            answer_counts(
                reference,
                [_moved(run[n], test[n], u) for n, u in zip(numbers, reference, strict=True)],
            )
            for run in stored_runs(words, utterances, system)
        ]
    for column in utterances.columns[utterances.columns.str.startswith(INTENT)]:
        system = column.removeprefix(INTENT)
        counts["accuracy", system] = [
            accuracy_counts(intents_of(reference), [normal_intent(run[n]) for n in numbers])
            for run in stored_intents(utterances, system)
        ]
    return {key: runs for key, runs in counts.items() if runs[0].any()}


def _moved(answer: Answer, its_words: Utterance, other_words: Utterance) -> Answer:
    if its_words.words == other_words.words:
        return answer
    [moved], _ = place(
        [other_words], [passage_of(Utterance(its_words.words, answer.spans), "")], ""
    )
    return Answer(moved.spans, moved.strays + answer.strays)


def _change(sides: Mapping[str, Sequence[Counts]]) -> dict[str, Any]:
    old, new = system_scores(sides)
    [test] = compare_systems(sides, np.random.default_rng(0))
    sign = 1 if test["model"] == "new" else -1
    low, high = sorted([sign * test["gap_low"], sign * test["gap_high"]])
    figures = {"old": old["f1"], "new": new["f1"], "change": new["f1"] - old["f1"]}
    return figures | {"change_low": low, "change_high": high, "p_value": test["p_value"]}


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
        identity = unspaced(utterance.text), unspaced(row["text"]), row["reference"]
        place = {"file": utterance.origin and utterance.origin.file, "line": utterance.line}
        said = {key: row[key] for key in ("text", "reference", "proposed")}
        yield identity, {"rank": rank, **place, **said, "reason": row.get("reason", "wrong intent")}
