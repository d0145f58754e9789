"""What looks like a label in a record is used, or is a counted repair, or is refused."""

import json
from dataclasses import replace

import pytest

from slotgauge import Corpus, SlotgaugeError, Span, read_corpus
from slotgauge._io.dividing.files import write_splits
from slotgauge._io.options import AS_RECOGNISED
from slotgauge._io.writing.rewriting import rewrites

CITIES = ["Oslo", "Lima", "Rome", "Bern", "Riga"]
MARKED = [f"to [{city}](city)" for city in CITIES]


@pytest.fixture
def read(file):
    return lambda records: read_corpus(file("\n".join(map(json.dumps, records)), "a.jsonl"))


def shown(corpus):
    return [str(utterance) for utterance in corpus.utterances]


def lines_repaired(corpus):
    return [repair.line for repair in corpus.repairs]


def with_quotes(fields, last):
    return [
        {"text": f"to {city}", "spans": [{"start": 3, "end": 7, "label": "city", **fields(quote)}]}
        for city, quote in zip(CITIES, [*CITIES[:-1], last], strict=True)
    ]


@pytest.mark.parametrize(
    ("tokens", "span"),
    [
        (["to", "Os", "##lo"], [1, 3]),
        (["[CLS]", "to", "O", "##s", "##lo", "[SEP]"], [2, 5]),
        (["▁to", "▁Os", "lo"], [1, 3]),
    ],
)
def test_pieces_that_spans_count_are_joined(read, tokens, span):
    corpus = read([{"tokens": tokens, "ner": [[*span, "city"]]}])
    assert (shown(corpus), lines_repaired(corpus)) == (MARKED[:1], [1])


def test_a_span_that_ends_between_pieces_cuts_the_word(read):
    corpus = read([{"tokens": ["to", "Os", "##lo", "##s"], "ner": [[1, 3, "city"]]}])
    assert corpus.utterances[0].words == ("to", "Oslo", "s")
    assert "span that cuts a word" in [repair.kind for repair in corpus.repairs]


@pytest.mark.parametrize("fields", [lambda q: {"meta": {"text": q}}, lambda q: {"source": q}])
def test_a_wrong_quote_is_refused(read, fields):
    assert shown(read(with_quotes(fields, "Riga"))) == MARKED
    with pytest.raises(SlotgaugeError, match=r":5: .*not 'Lyon'"):
        read(with_quotes(fields, "Lyon"))


def test_an_inner_remark_is_no_quote(read):
    assert shown(read(with_quotes(lambda _: {"meta": {"text": "checked"}}, ""))) == MARKED


def test_the_one_value_that_differs_from_its_span_is_counted(read):
    corpus = read(with_quotes(lambda quote: {"entity_value": quote}, "Lyon"))
    assert (shown(corpus), lines_repaired(corpus)) == (MARKED, [5])


@pytest.mark.parametrize(
    ("key", "others", "kept"),
    [
        ("verdict", "accept", 4),
        ("review", None, 4),
        ("decision", "ask again", 5),
        ("intent", "accept", 5),
        ("dialogue_act", "accept", 5),
    ],
)
@pytest.mark.parametrize(
    "record", [{"text": "to Oslo", "spans": [[3, 7, "city"]]}, {"text": MARKED[0]}]
)
def test_a_key_that_holds_only_statuses_rejects(read, record, key, others, kept):
    corpus = read([record | {key: status} for status in [*[others] * 4, "Rejected"]])
    assert (len(corpus.utterances), len(corpus.repairs)) == (kept, 5 - kept)


@pytest.mark.parametrize("markup", ["[city Oslo]", "[Oslo]city", "@city:Oslo"])
def test_doubtful_markup_is_counted_if_it_is_common(read, markup):
    marked, plain = {"text": f"to {markup}", "intent": "fly"}, {"text": "hi", "intent": "greet"}
    assert lines_repaired(read([marked, plain, marked])) == [1, 3]
    assert not read([marked, *[plain] * 9]).repairs


@pytest.mark.parametrize("step", [1, -1])
def test_a_list_of_texts_and_intents_is_read(file, step):
    pairs = [("to Oslo", "fly"), ("hi", "greet"), ("to Rome", "fly")]
    corpus = read_corpus(file(json.dumps([pair[::step] for pair in pairs], indent=1), "a.json"))
    assert [(u.text, u.intent) for u in corpus.utterances] == pairs
    assert [u.line for u in corpus.utterances] == [2, 6, 10]


@pytest.mark.parametrize(
    "pairs",
    [
        [["to", "O"], ["the", "O"], ["Oslo", "B-city"]],
        [["to Oslo", "O B-city"], ["to Rome", "O B-city"]],
        [["u1", "to Oslo"], ["u2", "to Rome"]],
    ],
)
def test_other_pairs_are_no_intents(read, pairs):
    with pytest.raises(SlotgaugeError):
        read([pairs])


@pytest.mark.parametrize(("words", "slots"), [("entities", "types"), ("mentions", "labels")])
def test_values_and_slots_in_two_lists_are_paired(read, words, slots):
    records = [{"text": "hi", slots: [], words: []}]
    records += [{"text": f"to {city}", slots: ["city"], words: [city]} for city in CITIES]
    corpus = read(records)
    assert (shown(corpus), corpus.repairs) == (["hi", *MARKED], ())
    records[-1][slots] = []
    with pytest.raises(SlotgaugeError, match=r":6: .*differ in length"):
        read(records)


def test_a_list_of_pairs_is_split_into_lists_of_pairs(file, tmp_path):
    pairs = [[f"to {city}", "fly"] for city in CITIES]
    path, folder = file(json.dumps(pairs), "a.json"), tmp_path / "parts"
    folder.mkdir()
    write_splits([path], read_corpus(path), [*["train"] * 3, "test", "test"], AS_RECOGNISED, folder)
    assert json.loads((folder / "test.json").read_text()) == pairs[3:]


def test_a_correction_rewrites_an_inner_quote(file):
    path = file(json.dumps(with_quotes(lambda q: {"meta": {"text": q}}, "Riga")), "a.json")
    corpus = read_corpus(path)
    fixed = Corpus(tuple(replace(u, spans=(Span(0, 2, "city"),)) for u in corpus.utterances))
    [rewrite] = rewrites({"path": str(path)}, corpus, fixed)
    assert json.loads(rewrite.contents)[0]["spans"][0]["meta"] == {"text": "to Oslo"}
