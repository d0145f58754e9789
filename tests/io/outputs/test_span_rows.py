"""Tables with a span a row, and systems that give offsets for only some spans."""

import json

import pytest

import slotgauge
from slotgauge._api import functions

TEXTS = ["fly to New Ulm", "from Lyon to Porto", "thanks a lot", "see Bath on Friday"]
PLACES = [[(7, 14)], [(5, 9), (13, 18)], [], [(4, 8)]]
REFERENCE = [
    {"id": f"u{n}", "text": text, "label": [[*place, "city"] for place in places]}
    for n, (text, places) in enumerate(zip(TEXTS, PLACES, strict=True))
]


def table(header, reference=REFERENCE):
    rows = []
    for u in reference:
        for start, end, slot in u["label"]:
            cells = u | {"start": start, "end": end, "type": slot, "category": slot, "label": slot}
            cells |= dict.fromkeys(("entity", "phrase"), u["text"][start:end])
            rows.append({key: cells[key] for key in header.split(",")})
    return rows


def counts(reference, prediction, **options):
    result = slotgauge.score(reference, prediction, **options)
    return result.correct, result.predicted, result.failed


@pytest.mark.parametrize(
    "header",
    ["text,entity,type", "text,start,end,label", "id,text,entity,type", "id,phrase,category"],
)
def test_a_span_a_row_is_read_in_any_order(file, header):
    rows = [table(header)[n] for n in (1, 3, 0, 2)]
    lines = [header, *(",".join(map(str, row.values())) for row in rows)]
    for path in (
        file("\n".join(lines), "out.csv"),
        file("\n".join(map(json.dumps, rows)), "out.jsonl"),
    ):
        assert counts(REFERENCE, path) == (4, 4, 0)


def test_copies_of_a_text_need_the_same_spans_or_ids():
    same = [*REFERENCE, REFERENCE[1] | {"id": "u4"}]
    assert counts(same, table("text,entity,type", same)) == (6, 6, 0)
    with pytest.raises(slotgauge.SlotgaugeError, match="same `id`"):
        counts(same, table("text,entity,type"))
    assert counts(same, table("id,text,entity,type")) == (4, 4, 0)


def test_a_row_about_another_text_is_refused():
    rows = [*table("text,entity,type"), {"text": "to Rome", "entity": "Rome", "type": "city"}]
    with pytest.raises(slotgauge.SlotgaugeError, match="no utterance 'to Rome'"):
        counts(REFERENCE, rows)


def test_many_bare_values_are_not_blamed_for_their_places():
    reference = [{"text": f"may we go on {n} may", "label": [[15, 18, "month"]]} for n in range(4)]
    bare = {"text": "may", "type": "month"}
    spans = [bare, bare, bare | {"start": 15, "end": 18}, bare | {"start": 15, "end": 18}]
    rows = [{"text": u["text"], "output": [s]} for u, s in zip(reference, spans, strict=True)]
    assert counts(reference, rows) == (4, 4, 0)
    assert counts(reference, rows, by="spans") == (2, 4, 0)


def test_an_audit_does_not_demand_a_predictions_key_of_the_corpus(tmp_path, monkeypatch):
    def stop(out, name, settings, cores):
        raise InterruptedError

    monkeypatch.setattr(functions, "run_audit", stop)
    answers = [{"guess": {"city": "Ulm"}, "text": text} for text in TEXTS]
    with pytest.raises(InterruptedError):
        slotgauge.audit(REFERENCE, out=tmp_path, predictions={"a": answers}, keys="labels=guess")
