"""Answers that mark their spans in the text, or tag it a piece at a time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotgauge._io.answers.reading import read_answers

TEXT = "from Bath to Bath on the 5th of May"
MARKS = [
    '<span class="{0}">{1}</span>',
    "<mark data-id='1' class='{0}' style='x'>{1}</mark>",
    '<ENAMEX TYPE="{0}">{1}</ENAMEX>',
    "<{0}>{1}</{0}>",
    "<{0}> {1} </{0}>",
    "&lt;{0}&gt;{1}&lt;/{0}&gt;",
    "[{1}]({0})",
    "[{1}] ({0})",
    '[{1}]{{"entity": "{0}"}}',
    '<span class="entity" data-type="{0}">{1}</span>',
    "[{0} : {1}]",
    "[{0}: {1}]",
    "[ {1} | {0} ]",
    "[{0}|{1}]",
    "[{0} {1}]",
    "[{0}]{1}[/{0}]",
    "{{{1}|{0}}}",
]


def places(answer, text=TEXT, **options):
    [read] = read_answers([(answer, text)], **options)
    return read.failure or [(claim.slot, claim.offsets or claim.quote) for claim in read.claims]


@pytest.mark.parametrize("mark", MARKS)
def test_marks_keep_their_places(mark):
    marked = f"from Bath to {mark.format('goal', 'Bath')} on {mark.format('day', 'the 5th of May')}"
    for answer in (
        marked,
        f"Input: {TEXT}\nOutput: {marked}\nI hope that this helps.",
        f"```html\n<p>{marked}</p>\n```",
        marked.replace("from", "Leaving from").replace(" on ", ", upon ") + ".",
        {"annotated_text": marked},
    ):
        assert places(answer) == [("goal", (13, 17)), ("day", (21, 35))], answer


@pytest.mark.parametrize(
    ("answer", "text", "expected"),
    [
        (
            "to <city>Porto</city> or <city>Lyon</city>",
            "to Prto or Lyon",
            [("city", "Porto"), ("city", (11, 15))],
        ),
        ("<org>AT&amp;T</org> said", "AT&T said", [("org", (0, 4))]),
        ("<org>AT&T</org> said", "AT&amp;T said", [("org", (0, 8))]),
        ("BP <value><90</value> now", "BP <90 now", [("value", (3, 6))]),
        ("Don\u2019t see <city>Oslo</city>.", "do n't see oslo .", [("city", (11, 15))]),
        (
            "<org>Bank of <city>Oslo</city></org> fell",
            "Bank of Oslo fell",
            [("org", (0, 12)), ("city", (8, 12))],
        ),
        ("我在<city>北京</city>工作。", "我在北京工作", [("city", (2, 4))]),
        ('a <span class="medical problem">rash</span>', "a rash", [("medical problem", (2, 6))]),
        ("<city>Oslo</city>", "Oslo", [("city", (0, 4))]),
        ("to <city>Z\u00fcrich</city>", "to Zu\u0308rich", [("city", (3, 10))]),
        ("[note: x] to <city>Oslo</city>", "[note: x] to Oslo", [("city", (13, 17))]),
        ("It costs [note: x] a lot.", "it costs [note: x] a lot", []),
        ("to <city>Oslo</city>", None, [("city", (3, 7))]),
    ],
)
def test_an_altered_text_is_aligned(answer, text, expected):
    assert places(answer, text) == expected


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data())
def test_changes_outside_a_span_do_not_move_it(data):
    words = [f"w{number}" for number in range(12)]
    marked = data.draw(st.integers(0, 11))
    copy = [*words[:marked], f"<x>{words[marked]}</x>", *words[marked + 1 :]]
    for number in data.draw(st.sets(st.integers(0, 11), max_size=3)) - {marked}:
        copy[number] = data.draw(st.sampled_from(["", "new", f"{words[number]} new,"]))
    start = len(" ".join([*words[:marked], ""]))
    assert places(" ".join(copy), " ".join(words)) == [("x", (start, start + len(words[marked])))]


TRIP = "to New Ulm Oslo now"
PIECES = [("New", 3, 6), ("U", 7, 8), ("##lm", 8, 10), ("Oslo", 11, 15)]


def pieces(tags, has_offsets=True, words=None):
    return [
        {"entity": tag, "score": 0.9, "index": index, "word": words[index] if words else word,
         "start": start if has_offsets else None, "end": end if has_offsets else None}
        for index, (tag, (word, start, end)) in enumerate(zip(tags.split(), PIECES, strict=True))
    ]  # fmt: skip


@pytest.mark.parametrize(
    "tags",
    ["B-c I-c I-c B-c", "B-c E-c E-c S-c", "B-c L-c L-c U-c", "B-c M-c E-c S-c", "I-c I-c I-c B-c",
     "c-B c-I c-I c-B", "B_c I_c B_c B_c", "LABEL_1 LABEL_2 LABEL_2 LABEL_1"],
)  # fmt: skip
def test_pieces_are_joined_in_any_scheme(tags):
    options = {"text": TRIP, "tag_names": ["O", "B-c", "I-c"]}
    assert places(pieces(tags), **options) == [("c", (3, 10)), ("c", (11, 15))]
    for words in (None, ["▁New", "▁U", "lm", "▁Oslo"], ["ĠNew", "ĠU", "lm", "ĠOslo"]):
        assert places(pieces(tags, False, words), **options) == [("c", "New Ulm"), ("c", "Oslo")]


def test_bare_pieces_join_but_whole_spans_do_not():
    assert places(pieces("c c c d"), TRIP) == [("c", (3, 10)), ("d", (11, 15))]
    whole = [{"entity_group": "c", "start": a, "end": b} for a, b in [(3, 10), (11, 15)]]
    assert places(whole, TRIP) == [("c", (3, 10)), ("c", (11, 15))]


TAGS = ["O", "B-c", "I-c", "B-c", "O"]
TAGGED = list(zip(TRIP.split(), TAGS, strict=True))


@pytest.mark.parametrize(
    "answer",
    [
        TAGS,
        " ".join(TAGS),
        str(TAGGED),
        {"tokens": TRIP.split(), "ner_tags": TAGS},
        {"tags": TAGS},
        [{"token": word, "label": tag} for word, tag in TAGGED],
        [{word: tag} for word, tag in TAGGED],
        "\n".join(map(" ".join, TAGGED)),
        "\n".join(map(": ".join, TAGGED)),
        " ".join(map("/".join, TAGGED)),
    ],
)
def test_a_tag_for_each_word(answer):
    assert places(answer, TRIP) == [("c", (3, 10)), ("c", (11, 15))]


@pytest.mark.parametrize("answer", ["O c c d O", "to/O New/c Ulm/c Oslo/d now/O"])
def test_bare_tags(answer):
    assert places(answer, TRIP) == [("c", (3, 10)), ("d", (11, 15))]
