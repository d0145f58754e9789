"""Quotes, slots, offsets and statuses in records that list their spans."""

import json
import re
import shlex

import pytest

from samples import extraction, lines, marked, table
from slotgauge import SlotgaugeError, read_corpus
from support import called

TEXT = "fly from Lyon to Porto"
LYON = "fly from [Lyon](city) to Porto"
GOOD = {"text": TEXT, "spans": [marked(9, 13, "city")]}
KOREAN = [f"내일 {city}{particle} 가요" for city in ("서울", "부산") for particle in "에로"]


def shown(path, **options):
    return [str(utterance) for utterance in read_corpus(path, **options).utterances]


def kinds(path):
    return [repair.kind for repair in read_corpus(path).repairs]


def advised_keys(path, cause):
    """Return each `--keys` that the refusal offers."""
    with pytest.raises(SlotgaugeError, match=cause) as refusal:
        read_corpus(path)
    return [shlex.split(k)[0] for k in re.findall(r"--keys (\S+?)\.?(?: |$)", str(refusal.value))]


def with_span(**fields):
    return lines([{"text": TEXT, "entities": [fields]}])


@pytest.mark.parametrize("key", ["text", "entity", "mention", "word", "value", "span", "Wortlaut"])
def test_a_quote_is_checked_under_any_key(file, key):
    assert shown(file(with_span(**marked(9, 13, "city"), **{key: "Lyon"}))) == [LYON]
    path = file(with_span(**marked(17, 22, "city"), **{key: "Lyon"}))
    [keys] = advised_keys(path, "17 to 22 are not 'Lyon'")
    if key != "entity":  # it could then be the slot
        assert shown(path, keys=keys) == ["fly from Lyon to [Porto](city)"]


def test_a_quote_may_be_a_list_of_words(file):
    path = file(with_span(**marked(0, 8, "x"), tokens=["from", "Lyon"]))
    with pytest.raises(SlotgaugeError, match="are not 'from Lyon'"):
        read_corpus(path)


@pytest.mark.parametrize(
    "more",
    [{"sentence": TEXT}, {"id": "o"}, {"source": "to"}, {"value": "Lugdunum"}, {"type": "span"}],
)
def test_what_is_neither_a_quote_nor_a_slot_changes_nothing(file, more):
    assert shown(file(with_span(**marked(9, 13, "city"), **more))) == [LYON]


def test_a_synonym_may_also_stand_elsewhere_in_its_text(file):
    spans = [marked(0, 3, "n") | {"value": "2"}, marked(14, 17, "city") | {"value": "New York"}]
    path = file(lines([{"text": "two at 2 from NYC", "spans": spans}]))
    assert shown(path) == ["[two](n) at 2 from [NYC](city)"]


@pytest.mark.parametrize(
    "names", [("entity", "category"), ("entity", "type"), ("label", "tag"), ("slot", "entity_type")]
)
def test_the_key_that_holds_the_words_is_not_the_slot(file, names):
    for words, slot in (names, names[::-1]):
        assert shown(file(with_span(start=9, end=13, **{words: "Lyon", slot: "city"}))) == [LYON]


def test_a_slot_whose_name_is_in_the_text_stays_the_slot(file):
    span = {"start": 13, "end": 17, "entity": "city", "value": "Lyon", "extractor": "DIET"}
    path = file(lines([{"text": "the big city Lyon", "entities": [span]}]))
    assert shown(path) == ["the big city [Lyon](city)"]


def test_two_keys_that_could_be_the_slot_are_not_guessed_between(file):
    path = file(with_span(start=9, end=13, label="city", category="place"))
    [keys] = advised_keys(path, "both 'label' and 'category'")
    assert shown(path, keys=keys) == [LYON]


def test_words_are_never_their_own_slots(file):
    spans = [
        {"start": s, "end": e, "entity": TEXT[s:e], "kind": "city"} for s, e in [(9, 13), (17, 22)]
    ]
    path = file(lines([{"text": TEXT, "entities": spans}]))
    assert advised_keys(path, "expected a span") == ["slot=NAME"]
    assert shown(path, keys="slot=kind") == ["fly from [Lyon](city) to [Porto](city)"]


def test_words_in_the_place_of_a_slot_are_refused(file):
    with pytest.raises(SlotgaugeError, match="slots are their own words"):
        read_corpus(file(lines([{"text": TEXT, "label": [[9, 13, "Lyon"], [17, 22, "Porto"]]}])))


@pytest.mark.parametrize(
    "fields",
    [
        {"entities": GOOD["spans"], "spans": [[17, 22, "city"]]},
        {"spans": {"gold": GOOD["spans"], "model": [marked(17, 22, "city")]}},
    ],
)
def test_two_lists_of_spans_are_not_guessed_between(file, fields):
    path = file(lines([{"text": TEXT, **fields}]))
    assert shown(path, keys=advised_keys(path, "Name one")[0].rstrip(",")) == [LYON]


def test_words_that_are_not_listed_may_be_counted_with_their_punctuation(file):
    path = file(lines([{"text": "Hi, fly from Lyon to Porto now", "label": [[4, 5, "city"]]}] * 3))
    assert advised_keys(path, "may count words") == ["offsets=words", "offsets=tokens"]
    assert shown(path, keys="offsets=tokens")[0] == "Hi , fly from [Lyon](city) to Porto now"


def test_gliners_list_of_slots_to_ask_for_is_no_list_of_tags(file):
    record = {"tokenized_text": TEXT.split(), "ner": [[2, 2, "city"]], "label": ["city", "date"]}
    assert shown(file(lines([record]))) == [LYON]


@pytest.mark.parametrize(
    "spans",
    [
        {"ruler": [marked(9, 13, "city")]},
        {"T1": marked(9, 13, "city")},
        {"items": [{"start": 9, "end": 13, "type": "city"}]},
        {"city": [{"start": 9, "end": 13}]},
    ],
)
def test_a_spans_own_slot_beats_the_key_around_it(file, spans):
    assert shown(file(lines([{"text": TEXT, "spans": spans}]))) == [LYON]


@pytest.mark.parametrize("quote", [{}, {"text": "?"}])
def test_spans_that_mostly_cut_words_need_the_users_word(file, quote):
    records = [
        {"text": text, "spans": [marked(3, 5, "city") | dict.fromkeys(quote, text[3:5])]}
        for text in KOREAN
    ]
    path = file(lines(records))
    keys, *_ = advised_keys(path, "4 of 4 spans cut a word" if quote else "may count characters")
    assert shown(path, keys=keys)[0] == "내일 [서울](city) 에 가요"
    with_words = [r | {"words": [t[:2], t[3:5], t[5], t[7:]]} for r in records for t in [r["text"]]]
    assert shown(file(lines(with_words)))[0] == "내일 [서울](city) 에 가요"


def test_offsets_that_no_convention_mends_are_refused(file):
    shifted = [{"text": "fly from Lyon to Porto now", "label": [[10, 14, "a"], [18, 21, "a"]]}] * 3
    assert advised_keys(file(lines(shifted)), "6 of 6 spans cut a word") == ["offsets=characters"]


def test_a_prediction_says_in_its_own_file_how_it_counts(file):
    text = "🙂我在北京工作"
    reference = file(
        lines([{"text": text, "spans": [marked(3, 5, "c") | {"text": "北京"}]}]), "ref.jsonl"
    )
    predicted = {"text": text, "label": [[4, 6, "c"]]}
    with pytest.raises(SlotgaugeError, match='"offsets": "utf-16" in a record'):
        called("score", reference, file(lines([predicted])))
    said = file(lines([predicted | {"offsets": "utf-16"}]))
    assert json.loads(called("score", reference, said, "--json"))["f1"] == 100


def test_graphemes_are_read_as_older_libraries_count_them_too(file):
    text = "दिल्ली से पटना जाना है"
    for start in (5, 6):  # दिल्ली is two graphemes since Unicode 15.1, and was three
        span = marked(start, start + 3, "city") | {"text": "पटना"}
        assert shown(file(lines([{"text": text, "spans": [span]}]))) == [
            "दिल्ली से [पटना](city) जाना है"
        ]


def test_no_span_parts_a_letter_from_its_accent(file):
    path = file(lines([{"text": "a\u0300 Se\u0300teville", "label": [[2, 5, "city"]]}]))
    assert shown(path) == ["à [Sèt](city) eville"]


def test_word_offsets_count_the_listed_words_even_if_the_text_differs(file):
    record = {"text": "To (Lyon)", "tokens": ["to", "-LRB-", "lyon", "-RRB-"], "ner": [[2, 3, "c"]]}
    assert shown(file(lines([record]))) == ["to -LRB- [lyon](c) -RRB-"]


def test_spans_of_words_that_end_where_they_start_include_their_end(file):
    record = {"tokens": TEXT.split(), "ner": [[2, 2, "city"], [4, 4, "city"], [0, 1, "verb"]]}
    assert shown(file(lines([record]))) == ["[fly from](verb) [Lyon](city) to [Porto](city)"]


def test_schema_guided_offsets_are_judged_too(file):
    slots = [{"slot": "city", "start": 9, "exclusive_end": 15}]
    turn = {"speaker": "USER", "utterance": "été à Nîmes ce soir", "frames": [{"slots": slots}]}
    assert shown(file(lines([{"turns": [turn]}]))) == ["été à [Nîmes](city) ce soir"]


@pytest.mark.parametrize(
    "fields",
    [
        {"spans": None},
        {"spans": float("nan")},
        {"spans": [], "status": "Discarded"},
        {"spans": [marked(0, 2, "x")], "review_status": "REJECTED"},
        {"spans": [], "status": "pending"},
        {"spans": [], "state": "failed"},
        {"spans": [], "error": "rate limit"},
        {"error": {"code": 500}},
        {"spans": [], "success": False},
        {"spans": [], "status": 500},
        {"spans": [], "meta": {"status": "discarded"}},
        {"spans": {"error": "timeout"}},
        {"spans": None, "intent": "go"},
        {"spans": [], "is_annotated": False},
        {"spans": [], "skipped": True},
    ],
    ids=str,
)
@pytest.mark.parametrize("first", [False, True])
def test_a_record_that_was_not_annotated_is_left_out(file, fields, first):
    records = [GOOD, {"text": "to Ulm", **fields}]
    path = file(lines(records[::-1] if first else records))
    assert shown(path) == [LYON]
    assert len(kinds(path)) == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"spans": [], "error": None, "status": "Validated"},
        {"spans": [], "error": "", "skipped": False},
        {"spans": None, "answer": "accept"},
        {"intent": "thank"},
    ],
    ids=str,
)
def test_a_record_with_no_spans_is_kept(file, fields):
    assert shown(file(lines([GOOD, {"text": "thanks", **fields}]))) == [LYON, "thanks"]


def test_statuses_are_read_in_a_table_and_beside_tags(file):
    rows = [[TEXT, json.dumps(GOOD["spans"]), "done"], ["to Ulm", "[]", "error"], ["Ulm", "", ""]]
    assert shown(file(table(["text", "spans", "status"], rows))) == [LYON]
    records = [
        {"tokens": ["to", "Ulm"], "tags": None},
        {"tokens": ["to", "Ulm"], "tags": ["O", "U-city"]},
        {"tokens": ["to", "Ulm"], "tags": ["O", "-"]},
        {"tokens": ["to", "Ulm"], "tags": ["O", "O"], "status": "Default"},
    ]
    path = file(lines(records))
    assert (shown(path), len(kinds(path))) == (["to [Ulm](city)"], 3)


def test_a_span_that_was_rejected_is_left_out(file):
    spans = [
        marked(0, 3, "city") | {"answer": "reject"},
        marked(9, 13, "city") | {"answer": "accept"},
    ]
    path = file(lines([{"text": TEXT, "spans": spans}]))
    assert (shown(path), kinds(path)) == ([LYON], ["rejected span, left out"])


@pytest.mark.parametrize("none", [-1, "-1", [-1], {"name": -1}])
def test_an_intent_of_minus_one_is_none(file, none):
    path = file(lines([{"text": "hi there", "intent": 0}, {"text": "and you", "intent": none}]))
    assert [u.intent for u in read_corpus(path).utterances] == ["0", None]
    assert kinds(path) == ["intent of -1, read as no intent"]


def test_langextracts_values_with_no_interval(file):
    def read(*values):
        unplaced = [extraction(v, 0, None, "city") | {"char_interval": None} for v in values]
        return file(lines([{"text": "Lyon to Ulm to Ulm", "extractions": unplaced}]))

    assert shown(read("Lyon", "Paris")) == ["[Lyon](city) to Ulm to Ulm"]
    assert kinds(read("Lyon", "Paris")) == ["value that is not in the text, left out"]
    assert shown(read("Ulm")) == ["Lyon to [Ulm](city) to [Ulm](city)"]


def test_langextracts_rough_matches_are_no_misquotations(file):
    rough = extraction(TEXT, 9, 13, "city") | {
        "extraction_text": "Lyons",
        "alignment_status": "match_fuzzy",
    }
    assert shown(file(lines([{"text": TEXT, "extractions": [rough]}]))) == [LYON]


def test_words_may_have_an_intent_alone(file):
    path = file(lines([{"a": ["to", "Ulm"], "b": "go"}]))
    [utterance] = read_corpus(path, keys="words=a,intent=b").utterances
    assert (utterance.words, utterance.intent) == (("to", "Ulm"), "go")


@pytest.mark.parametrize("more", [{"slots": "city~Oslo"}, {"city": "Oslo"}])
def test_spans_in_a_form_that_is_not_read_are_counted(file, more):
    path = file(lines([{"text": "to Oslo", "intent": "go", **more}]))
    assert kinds(path) == ["labels that were not used"]
