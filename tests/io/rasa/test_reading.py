"""The readings and refusals here are those of Rasa 3.6.21's own parser, unless a test says not."""

import json

import pytest

from slotgauge import SlotgaugeError, read_corpus

HEAD = "nlu:\n- intent: a\n"
BLOCK = HEAD + "  examples: |\n"


def spans_in(utterance):
    return [(" ".join(utterance.words[s.start : s.end]), s.slot, s.value) for s in utterance.spans]


@pytest.mark.parametrize(
    ("example", "text", "spans"),
    [
        ("[a](b(c))", "a)", [("a", "b(c", None)]),
        ("[a](b:c:d)", "a", [("a", "b", "c:d")]),
        ("x [a [b](c)", "x a [b", [("a [ b", "c", None)]),
        ("go [a][b]", "go a", []),
        ("[a](b:)", "[a](b:)", []),
        ("call f[0]() now", "call f[0]() now", []),
        ("[sic] to [Ur](city) (ok)", "[sic] to Ur (ok)", [("Ur", "city", None)]),
        ('[a]{"entity":"b","value":4,"x":1}', "a", [("a", "b", "4")]),
        ('[a]{"entity":"b","value":"{"}', "a", [("a", "b", "{")]),
        ('[a][{"entity":"b"} {"entity":"c"}]', "a", [("a", "b", None), ("a", "c", None)]),
        (r"[\U0001F600](caf\u00e9) \\u00e9", r"😀 \\u00e9", [("😀", "café", None)]),
        (r"é C:\users \u00e9", r"é C:\users \u00e9", []),
        ('"q" # c', '"q" # c', []),
    ],
)
def test_markup(file, example, text, spans):
    [utterance] = read_corpus(file(f"{BLOCK}    - {example}\n", "nlu.yml")).utterances
    assert (utterance.text, spans_in(utterance)) == (text, spans)


@pytest.mark.parametrize("example", ["[Ur][city]", "[Ur](city:)", "[Ur]()", "[a [Ur](city)"])
def test_markup_that_rasa_misreads_is_reported(file, example):
    corpus = read_corpus(file(f"{BLOCK}    - [x](y) {example}\n", "nlu.yml"))
    assert len(corpus.repairs) + len(corpus.warnings) == 1


@pytest.mark.parametrize(
    ("content", "read"),
    [
        (HEAD + '  examples: "- x\\n- y"\n', ["a x", "a y"]),
        (HEAD + "  examples: |-\n    -x\n\n    # not one\n    - y\n", ["a x", "a y"]),
        (HEAD + "  examples:\n  - text: yes\n    metadata: 1\n", ["a yes"]),
        ('nlu: [{intent: a, examples: "- x"}]\n', ["a x"]),
        ("  nlu: &all\n  - examples: |\n      - x\n    intent: no\n", ["no x"]),
        ('nlu:\n- intent: "404"\n  examples: |\n    - x\n', ["404 x"]),
        ("nlu:\n- intent: 12:30\n  examples: |\n    - x\n", ["12:30 x"]),
        ("nlu:\n- intent: caf\\u00e9\n  examples: |\n    - x\n", ["café x"]),
        (HEAD + "  examples: &e |\n    - x\n- intent: b\n  examples: *e\n", ["a x", "b x"]),
        (
            "nlu:\n- &b\n  intent: a\n  examples: |\n    - x\n- <<: *b\n  intent: c\n",
            ["a x", "c x"],
        ),
    ],
)
def test_layouts(file, content, read):
    utterances = read_corpus(file(content, "nlu.yml")).utterances
    assert [f"{u.intent} {u.text}" for u in utterances] == read


# What is written, the line and the cause, and what following the remedy changes.
REFUSED = [
    (HEAD + "  examples:\n    - x\n", ":4: .* no `|`", ("examples:", "examples: |")),
    (BLOCK + "    - x\n- lookup: b\n  examples:\n    - y\n", ":7: .* no `|`", ("s:\n", "s: |\n")),
    (BLOCK + "    - x\n  note: y\n", ":5: .* the key 'note'", ("note", "metadata")),
    (HEAD + "  example: |\n    - x\n", ":3: .* the key 'example'", ("example", "examples")),
    (HEAD + "  examples:\n  - text: x\n    id: 1\n", ":5: .* the key 'id'", ("id", "metadata")),
    (HEAD + "  examples:\n  - text: 4\n", ":4: .* not text", ("4", '"4"')),
    ("version: 3.1\n" + BLOCK + "    - x\n", ":1: .* not text", ("3.1", '"3.1"')),
    (BLOCK + "    - C:\\users\n", ":4: .* broken escape", ("\\", "\\\\")),
    (BLOCK + "    - \\ud83d\n", ":4: .* broken escape", ("\\ud83d", "🙂")),
    (BLOCK + '    - [x]{"entity":"b","group":1}\n', ":4: .* entity's group", ("1", '"1"')),
    (BLOCK + '    - [x]{"entity":"b","value":true}\n', ":4: .* value", ("true", '"true"')),
    (BLOCK.replace(": a", ": a/b/c") + "    - x\n", ":2: .* more than one /", ("/c", "")),
    *(
        (BLOCK.replace(": a", f": {name}") + "    - x\n", ":2: .* not text", (name, f'"{name}"'))
        for name in ("404", "1e3", "true", "007", "0x1f", "1_000", "2020-01-01", "1.5")
    ),
    (f"```\n{BLOCK}    - x\n```\n", ":1: .* Remove the lines of", ("```\n", "")),
    (HEAD + "\texamples: |\n    - x\n", ":3: .* not tabs", ("\t", "  ")),
    (f'version:\xa0"3.1"\n{BLOCK}    - x\n', ":2: .* no-break", ("\xa0", " ")),
    # Rasa goes on after these, but without the examples or the labels.
    (BLOCK + "    - x\n      - y\n", ":5: .* indented further", ("  - y", "- y")),
    (BLOCK.replace(": a", ": null") + "    - x\n", ":2: .* no name", ("null", '"null"')),
    (BLOCK + "    - [[x](b) y](c)\n", ":4: .* inside another", ("[x](b)", "x")),
    (BLOCK + "    - [x](b and [y](c)\n", ":4: .* not closed", ("(b", "(b)")),
]


@pytest.mark.parametrize(("content", "cause", "remedy"), REFUSED)
def test_a_refusal_and_its_remedy(file, content, cause, remedy):
    with pytest.raises(SlotgaugeError, match=cause.replace("|", r"\|")):
        read_corpus(file(content, "nlu.yml"))
    assert read_corpus(file(content.replace(*remedy), "nlu.yml")).utterances


def test_a_deeper_heading_in_markdown_opens_an_intent(file):
    corpus = read_corpus(file("## intent:a\n- x\n### intent: b\n- y\n", "nlu.md"))
    assert [utterance.intent for utterance in corpus.utterances] == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [("🙂🙂 to Oslo now", 8, 12), ("ca\u0301fe\u0301 to Oslo now", 8, 12), ("to Oslo now", 3, 6)],
    ids=["UTF-16", "accents decomposed later", "end included"],
)
def test_offsets_in_json_are_checked_against_the_value(file, text, start, end):
    """Rasa takes any offsets for characters, and so would train on part of a word."""
    entity = {"start": start, "end": end, "entity": "city", "role": "to", "value": "Oslo"}
    examples = [{"text": text, "intent": "a", "entities": [entity]}] * 4
    path = file(json.dumps({"rasa_nlu_data": {"common_examples": examples}}), "nlu.json")
    assert spans_in(read_corpus(path).utterances[0]) == [("Oslo", "to.city", None)]
