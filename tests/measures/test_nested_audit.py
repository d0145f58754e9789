"""An audit of a nested corpus counts every span, though its words have only the flat view."""

import json
from dataclasses import replace

import pytest

from slotgauge import read_corpus, score
from slotgauge._io.writing.checked import write
from slotgauge._measures.headline import headline
from slotgauge._measures.words.advice import BEYOND_FLAT
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import Span, flat_view
from slotgauge._model.tasks import tested as audited_part
from slotgauge._results.utterances import runs_of
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import F1
from slotgauge._stats.units import units_of
from slotgauge._workflow.driving import reaudit
from stages import audit
from support import called, said

pytestmark = pytest.mark.slow

TRAIN = [said(f"read [[c{n}](city) Times](paper) t{n}", split="train") for n in range(10)]
TEST = [said(f"so [[c{n}](city) Times](paper) again", split="test") for n in range(5, 13)]
TEST.append(
    replace(said("left and right lung", split="test"), spans=(Span(0, 4, "part", [(1, 3)]),))
)
FLAT = [replace(u, spans=flat_view(u.spans)) for u in TEST]
HALF = [u if n % 2 == 0 else replace(u, spans=u.spans[1:]) for n, u in enumerate(TEST)]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    out, files = tmp_path_factory.mktemp("nested"), {}
    for name, runs in {"flat": [FLAT], "half": [HALF], "twice": [HALF, HALF]}.items():
        files[name] = [str(out / f"{name}{number}.jsonl") for number in range(len(runs))]
        for run, path in zip(runs, files[name], strict=True):
            write(run, out / path)
    return audit(TRAIN + TEST, ["crf"], out, with_page=False, predictions=files)


def test_the_tables_count_every_span(results):
    [corpus], [lead] = (results.table(name).itertuples() for name in ("corpora", "headline"))
    assert (corpus.nested, corpus.outside_flat_view, lead.labels) == (18, 9, 17)
    assert (lead.model, lead.open) == ("half", 0)
    scores, errors = (results.table(name).set_index("model") for name in ("tagging", "errors"))
    expected = {"flat": 200 * 8 / (10 + 17), "half": 200 * 13 / (13 + 17)}
    assert dict(scores.f1[list(expected)]) == pytest.approx(expected, abs=1e-3)
    assert dict(errors.inner_recall) == {"crf": 0, "flat": 0, "half": 100, "twice": 100}
    half = errors.loc["half"]
    assert (half.inner_spans, half.seen_spans, half.unseen_spans, half.missed) == (8, 10, 7, 4)
    assert half.seen_recall == 80
    whole = results.table("leak_scores").set_index("model").whole_test
    assert dict(whole) == pytest.approx(dict(scores.f1), abs=1e-3)


def test_the_pieces_of_a_span_with_a_gap_dispute_no_label():
    output = SystemOutput([(*FLAT[-1].spans, Span(1, 2, "part"))])
    found = headline(Comparison(TEST[-1:], {"a": [output], "b": [output]}, F1, units_of(TEST[-1:])))
    assert (found["agreed"], found["disputed"]) == (3, pytest.approx(100 / 3))


def remedies_for(output, out):
    write(output, out / "best.jsonl")
    found = audit(
        TRAIN + TEST, [], out, with_page=False, predictions={"a": str(out / "best.jsonl")}
    )
    return dict(found.table("advice").set_index("name").remedy.fillna(""))


def test_more_examples_do_not_make_a_flat_system_find_inner_spans(tmp_path):
    assert remedies_for(FLAT, tmp_path) == {"city": BEYOND_FLAT, "part": "unseen label"}
    text = " ".join((tmp_path / "verdict.txt").read_text().split())
    assert "errors on city call for a system that is not limited to the flat view" in text


def test_the_flat_view_is_not_blamed_for_other_errors(tmp_path):
    false_cities = [
        replace(u, spans=(Span(0, 1, "city"), *u.spans, Span(3, 4, "city"))) for u in FLAT[:-1]
    ]
    assert remedies_for([*false_cities, FLAT[-1]], tmp_path)["city"] != BEYOND_FLAT


def test_the_flat_view_is_not_blamed_if_the_best_system_nests_spans(tmp_path):
    no_cities = [replace(u, spans=u.spans[:1]) for u in TEST[1:]]
    assert remedies_for([TEST[0], *no_cities], tmp_path)["city"] != BEYOND_FLAT


def test_the_words_have_the_flat_view(results):
    words = results.words()
    assert words.reference.tolist() == words.tag_flat.tolist() == [t for u in FLAT for t in u.tags]


def test_the_results_keep_every_span(results):
    utterances, spans = results.utterances(), [u.spans for u in HALF]
    assert [run.spans for run in runs_of(utterances, "half")] == [spans]
    assert [run.spans for run in runs_of(utterances, "twice")] == [spans, spans]
    hard = results.folder / "corpora/c/hard.jsonl"
    numbers = [json.loads(line)["utterance"] for line in hard.read_text().splitlines()]
    assert {1, 3, 5, 7} <= set(numbers)
    assert [u.spans for u in read_corpus(hard).utterances] == [TEST[n].spans for n in numbers]


def test_two_audits_are_compared_on_every_span(results):
    found = json.loads(called("diff", results.folder, results.folder, "--json"))
    f1 = dict(results.table("tagging").set_index("model").f1)
    assert {row["model"]: row["new"] for row in found["systems"]} == pytest.approx(f1, abs=1e-3)


def test_an_audit_of_corrections_is_given_every_span(results, tmp_path):
    [path] = reaudit._write_outputs(results, "c", audited_part(results.corpus()), tmp_path)["half"]
    assert score(TEST, path) == score(TEST, HALF)
