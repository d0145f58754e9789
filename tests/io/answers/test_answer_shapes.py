"""One system's answers to three utterances, in each shape that a model may give them."""

import json

import pytest
import yaml

from slotgauge._io.answers.reading import read_answers

TEXTS = ["book a table in New Ulm for Friday", "fly from Lyon to Porto", "thanks a lot"]
SAID = [[("city", "New Ulm"), ("date", "Friday")], [("city", "Lyon"), ("city", "Porto")], []]


def objects(slot_key, quote_key, **more):
    return lambda said: [{slot_key: slot, quote_key: words, **more} for slot, words in said]


def by_slot(said):
    return {slot: [words for its, words in said if its == slot] for slot, _ in said}


def lines(template, between="\n"):
    return lambda said: between.join(template.format(*pair) for pair in said) or "None"


usual = objects("type", "text")
VALUES = {
    "text and type": usual,
    "entity and type": objects("type", "entity"),
    "name and type": objects("type", "name"),
    "entity and value": objects("entity", "value"),
    "name and value": objects("name", "value", type="string"),
    "text and value": objects("value", "text"),
    "entity and name": objects("entity", "name"),
    "label holds the words": objects("category", "label"),
    "camel case": objects("entityType", "entityName", reason="It is a place."),
    "other keys": objects("art", "wort"),
    "one usual key": objects("kind", "mention", confidence=0.9),
    "a list of types": lambda said: [{"entity": w, "types": [s]} for s, w in said],
    "a wrapper": lambda said: {"items": usual(said)},
    "another wrapper": lambda said: {"funde": {"liste": usual(said)}, "reasoning": "I looked."},
    "pairs": lambda said: [[words, slot] for slot, words in said],
    "pairs, slot first": lambda said: [list(pair) for pair in said],
    "pairs with scores": lambda said: [[words, slot, 0.5] for slot, words in said],
    "parallel lists": lambda said: {
        "entities": [w for _, w in said],
        "types": [s for s, _ in said],
    },
    "parallel, other keys": lambda said: {"w": [w for _, w in said], "a": [s for s, _ in said]},
    "two columns": lambda said: [[w for _, w in said], [s for s, _ in said]],
    "slot to values": by_slot,
    "with empty slots": lambda said: {"time": None, "who": "", "n": [], "x": "N/A"} | by_slot(said),
    "value to slot": lambda said: {words: slot for slot, words in said},
    "value to object": lambda said: {words: {"type": slot} for slot, words in said},
    "slot to objects": lambda said: {
        s: [{"value": w} for w in ws] for s, ws in by_slot(said).items()
    },
    "small maps": lambda said: [{slot: words} for slot, words in said],
    "groups": lambda said: [{"type": s, "entities": ws} for s, ws in by_slot(said).items()],
    "a wrapped map": lambda said: {"entities": by_slot(said), "entity_descriptions": {"a": "b"}},
    "among other keys": lambda said: {"slots": by_slot(said), "domain": "table", "text": "a tabel"},
    "with relations": lambda said: {"items": usual(said), "relations": [["Lyon", "to", "Porto"]]},
    "lines under a key": lambda said: {"entities": lines("{1} ({0})")(said)},
    "listed lines": lambda said: [f"{words} ({slot})" for slot, words in said],
    "NuNER": lambda said: [f"{words} <> {slot} <> A place, perhaps." for slot, words in said],
}
STRINGS = {
    "JSON": json.dumps,
    "Python": repr,
    "twice encoded": lambda value: json.dumps(json.dumps(value)),
    "fenced": lambda value: f"Here [1] it is:\n```json\n{json.dumps(value, indent=1)}\n```\nBye.",
    "in prose": lambda value: f"Sure! Here's the answer: {json.dumps(value)} That's all.",
    "after thought": lambda value: f'<think>Perhaps {{"a": ["to"</think>\n{json.dumps(value)}',
    "enclosed": lambda value: f"Let me see.\n<answer>\n{json.dumps(value)}\n</answer>",
    "under a key": lambda value: {"response": json.dumps(value)},
}
LINES = {
    "value (TYPE)": lines("{1} ({0})"),
    "TYPE: value": lines("{0}: {1}"),
    "value: TYPE": lines("- {1}: {0}"),
    "numbered and bold": lines("1. **{1}** - {0}"),
    "on one line": lines("{1} ({0})", ", "),
    "keyed on one line": lines("{0}: {1}", ", "),
    "with semicolons": lines('{0}="{1}"', "; "),
    "explained": lines("* {1} ({0}): it is named in the text."),
    "tuples": lines("({1}, {0})"),
    "tabs": lines("{1}\t{0}"),
    "fields": lines("Entity: {1}, Type: {0}"),
    "records of XML": lines("<entity><text>{1}</text><type>{0}</type></entity>"),
    "tags alone": lines("<{0}>{1}</{0}>"),
    "calls in Python": lambda said: f"[{lines('Entity(text={1!r}, label={0!r})', ', ')(said)}]",
    "a repeated key": lambda said: "{" + ",".join(f'"{s}": "{w}"' for s, w in said) + "}",
    "JSON Lines": lambda said: "\n".join(map(json.dumps, usual(said))),
    "YAML": lambda said: f"```yaml\n{yaml.dump({'entities': usual(said)})}```",
    "YAML by slot": lambda said: yaml.dump(by_slot(said)),
    "several values": lambda said: "\n".join(
        f"{s}: {', '.join(w)}" for s, w in by_slot(said).items()
    ),
    "lists": lambda said: "\n".join(f"{s}: {w}" for s, w in by_slot(said).items()),
    "a table": lambda said: (
        "| Entity | Type |\n|---|---|\n" + "".join(f"| {w} | {s} |\n" for s, w in said)
    ),
    "in a sentence": lambda said: f"The entities are: {lines('{1} ({0})', ' and ')(said)}.",
    "with an empty list": lambda said: f"{lines('{0}: {1}')(said)}\nname: []\ntime: -",
    "Flair's spans": lines('Span[1:2]: "{1}" → {0} (0.99)'),
    "wide brackets": lines("{1}\uff08{0}\uff09"),
    "titles": lambda said: "".join(
        f"{s}\n- " + "\n- ".join(w) + "\n" for s, w in by_slot(said).items()
    ),
    "an unquoted map": lambda said: "{" + ", ".join(f"{s}: {w}" for s, w in said) + "}",
    "unquoted pairs": lambda said: "[" + ", ".join(f"({w}, {s})" for s, w in said) + "]",
    "a note after JSON": lambda said: f'{json.dumps(usual(said) or {"a": []})} I left out ["a"].',
    "with a lead": lambda said: f"Here they are.\nAnswer: {lines('{1} ({0})')(said)}",
}


def said_in(answers, texts=TEXTS, **options):
    read = read_answers(list(zip(answers, texts, strict=True)), **options)
    return [one.failure or [claim[:2] for claim in one.claims] for one in read]


def one(answer, text=TEXTS[1], **options):
    return read_answers([(answer, text)], **options)[0]


@pytest.mark.parametrize("shape", VALUES)
def test_a_value_is_read_as_it_is_and_within_a_string(shape):
    values = list(map(VALUES[shape], SAID))
    assert said_in(values) == SAID
    for name, written in STRINGS.items():
        assert said_in(map(written, values)) == SAID, name


@pytest.mark.parametrize("shape", LINES)
def test_a_list_in_lines(shape):
    assert said_in(map(LINES[shape], SAID)) == SAID


@pytest.mark.parametrize("shape", ["value to slot", "pairs", "pairs, slot first", "name and type"])
def test_the_other_answers_show_how_to_read_a_value_that_the_text_lacks(shape):
    said = [*SAID[:2], [("lot", "Narnia")]]
    assert said_in(map(VALUES[shape], said)) == said


@pytest.mark.parametrize(
    "answer",
    [{}, [], "", " ", "None", "[]", "{}", "null", "N/A", "```json\n[]\n```", {"entities": None},
     "No entities found.", "The text does not contain any named entities.", "city: none",
     "Lyon (no entities)", [{"slot": "city", "value": None}], "Entities: []", TEXTS[1]],
)  # fmt: skip
def test_an_empty_answer_has_no_span(answer):
    read = one(answer)
    assert (read.failure, read.claims, read.intent) == (None, (), None)


@pytest.mark.parametrize(
    "answer",
    [None, '[{"text": "Lyon", "type": "city"}, {"text": "Por', '```json\n{"city": ["Lyon"], "da',
     "<think>Lyon (city)", "I'm sorry, but I can't help with that.", "Sorry: I cannot do this",
     "Lyon is a city in France, which lies on the Rhône.", '{"city": Lyon}', '["Lyon", "Porto"]',
     {"error": "rate limit"}, "[" * 5000 + "]" * 5000, "O B-city", "[",
     {"words": ["Lyon", "Porto"], "labels": ["city"]}, "Here are the entities:",
     "fly from @@Lyon## to Porto", "fly from <city>Lyon to Porto", "fly <a>from</a> <city>Ly",
     "fly from Lyon/city to Porto/city", {"entities": ["Lyon"]}, [0, 1]],
    ids=lambda answer: str(answer)[:30],
)  # fmt: skip
def test_an_answer_that_cannot_be_read_fails_alone(answer):
    first, failed = said_in([usual(SAID[0]), answer], TEXTS[:2])
    assert first == SAID[0]
    assert isinstance(failed, str)


def test_two_keys_that_could_be_the_slot_need_one_to_be_named():
    answer = [{"text": "Lyon", "type": "place", "label": "city"}]
    assert "--keys slot=NAME" in one(answer).failure
    assert one(answer, keys={"slot": "label"}).claims[0].slot == "city"


def test_named_keys_may_be_paths():
    answer = [{"w": "Lyon", "tags": [{"n": "city"}], "at": {"a": 9, "b": 13}}]
    keys = {"slot": "tags[0].n", "quote": "w", "start": "at.a", "end": "at.b"}
    assert one(answer, keys=keys).claims[0][:3] == ("city", "Lyon", (9, 13))


@pytest.mark.parametrize(
    "span",
    [
        {"text": "Lyon", "label": "city", "start": 9, "end": 13, "score": 0.5},  # GLiNER
        {"span": "Lyon", "label": "city", "char_start_index": 9, "char_end_index": 13},
        {
            "text": "Lyon",
            "start_pos": 9,
            "end_pos": 13,
            "labels": [{"value": "city", "confidence": 1.0}],
        },
        {
            "extraction_class": "city",
            "extraction_text": "Lyon",
            "extraction_index": 1,
            "char_interval": {"start_pos": 9, "end_pos": 13},
            "attributes": {"kind": "big"},
        },
        {"entity": "city", "value": "LYS", "start": 9, "end": 13, "extractor": "DIETClassifier"},
        {"category": "city", "text": "Lyon", "offset": 9, "length": 4},
        {"label": "city", "offsets": [[9, 13]]},
        {"label": "city", "start": "9", "end": "13"},
        {"city": [[9, 13]]},
        {"city": "Lyon", "start": 9, "end": 13},
        {"city": {"value": "Lyon", "type": "place", "span": [9, 13]}},
        {"city": {"Lyon": [[9, 13]]}},
        [9, 13, "city"],
        ["Lyon", "city", [9, 13]],
    ],
)
def test_offsets_are_kept(span):
    [claim] = one([span]).claims
    assert (claim.slot, claim.offsets) == ("city", (9, 13))
    assert claim.quote in (None, "Lyon")


def test_numpy_scores_in_a_printed_list():
    answer = "[{'entity_group': 'city', 'score': np.float32(0.5), 'word': 'Lyon', 'start': np.int64(9), 'end': 13}]"  # noqa: E501
    assert one(answer).claims[0][:4] == ("city", "Lyon", (9, 13), 0.5)


def test_a_canonical_value_stays_beside_its_words():
    [claim] = one(
        [{"text": "credit card", "value": "credit", "slot": "account"}], "my credit card"
    ).claims
    assert (claim.quote, claim.value) == ("credit card", "credit")


def test_a_slot_called_name_is_no_intent():
    assert said_in([{"name": "Mira"}], ["call Mira"]) == [[("name", "Mira")]]


def test_words_and_slots_may_be_spelt_like_a_wrapper():
    texts = ["the data show an error", "one pizza", "two cokes"]
    assert said_in([{"data": "thing", "error": "fault"}], texts[:1]) == [
        [("thing", "data"), ("fault", "error")]
    ]
    answers = [{"item": "pizza"}, {"item": "lemonade", "response": "Coming up!"}]
    assert said_in(answers, texts[1:]) == [[("item", "pizza")], [("item", "lemonade")]]


def test_a_text_may_have_the_name_of_a_slot():
    for answer in ([{"name": "jazz", "type": "music"}], {"entity": "jazz", "type": "music"}):
        assert said_in([answer], ["play jazz music"]) == [[("music", "jazz")]]


def test_an_odd_answer_may_be_the_other_way_round():
    answers = [VALUES["value to slot"](SAID[0]), {"Lyon": "city", "city": "Porto"}, {}]
    assert said_in(answers) == SAID


def test_lists_of_values_by_slot_are_not_parallel():
    answer = {"name": ["Mira"], "type": ["mobile", "home"], "time": []}
    said = [("name", "Mira"), ("type", "mobile"), ("type", "home")]
    assert said_in([answer], ["call Mira on her mobile or at home"]) == [said]


def test_slots_may_have_the_names_of_a_spans_keys():
    answer = {"name": "Mira", "type": "mobile", "reason": "lunch"}
    text = "call Mira on her mobile about lunch"
    assert said_in([answer], [text]) == [list(answer.items())]


@pytest.mark.parametrize(
    "answer",
    [
        {"intent": "fly", "slots": {"city": "Lyon"}},
        {"intent": "fly", "city": "Lyon", "confidence": 0.9},
        {
            "intent": {"name": "fly", "confidence": 0.9},
            "entities": [{"entity": "city", "value": "Lyon"}],
            "text": TEXTS[1],
            "intent_ranking": [{"name": "fly", "confidence": 0.9}],
        },
        {"name": "fly", "arguments": {"city": "Lyon"}},
        '<tool_call>\n{"name": "fly", "arguments": "{\\"city\\": \\"Lyon\\"}"}\n</tool_call>',
        'fly(city="Lyon")',
        "Intent: fly\nSlots:\n- city: Lyon",
        'Intent: fly\nSlots: {"city": "Lyon"}',
        "intent: fly; city: Lyon",
        "[IN:fly [SL:city Lyon ] ]",
        "<intent>fly</intent>\nfly from <city>Lyon</city> to Porto",
    ],
)
def test_an_intent_beside_its_slots(answer):
    read = one(answer)
    assert (read.intent, [claim[:2] for claim in read.claims]) == ("fly", [("city", "Lyon")])


@pytest.mark.parametrize(
    "answer",
    [
        {"book": 0.2, "fly": 0.8},
        [{"label": "book", "score": 0.2}, {"label": "fly", "score": 0.8}],
        [[{"label": "book", "score": 0.2}, {"label": "fly", "score": 0.8}]],
        {"sequence": TEXTS[1], "labels": ["fly", "book"], "scores": [0.8, 0.2]},
        [["book", 0.2], ["fly", 0.8]],
        {"probabilities": {"book": 0.2, "fly": 0.8}},
    ],
)
def test_probabilities_by_intent(answer):
    read = one(answer)
    assert (read.intent, read.claims) == ("fly", ())
    assert read.intent_probabilities == {"book": 0.2, "fly": 0.8}


@pytest.mark.parametrize(
    "written",
    [
        str,
        '"{}"'.format,
        "{}.\n".format,
        lambda name: {"label": name},
        lambda name: {"answer": name},
    ],
)
@pytest.mark.parametrize(
    "intents",
    [
        ["book_table", "book flight", "None", "cancel"],
        ["100_NIGHT_TRIAL", "401k", "3D printing", "reverted_card_payment?"],
    ],
)
def test_names_alone_are_intents(written, intents):
    read = read_answers(list(zip(map(written, intents), [*TEXTS, "Cancel"], strict=True)))
    assert [answer.intent for answer in read] == intents
