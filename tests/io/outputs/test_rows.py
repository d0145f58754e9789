"""Rows of answers find their utterances, and a bad row costs only itself."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotgauge import SlotgaugeError, Utterance, read_corpus
from slotgauge._io.in_memory import in_memory
from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.choosing import read_prediction
from slotgauge._model.corpus import Corpus
from support import any_spans, called

TEXTS = ["fly to New Ulm", "from Lyon to Porto", "thanks a lot", "see Bath on Friday"]
GOLD = [[[7, 14, "city"]], [[5, 9, "city"], [13, 18, "city"]], [], [[4, 8, "city"]]]
ANSWERS = [{"city": ["New Ulm"]}, {"city": ["Lyon"], "day": ["Porto"]}, {}, {"city": ["Bath"]}]
TAGS = ["O O B-city I-city", "O B-city O B-day", "O O O", "O B-city O O"]
READ = ["fly to [New Ulm](city)", "from [Lyon](city) to [Porto](day)", TEXTS[2]]
READ.append("see [Bath](city) on Friday")
SPANS = [GOLD[0], [[5, 9, "city"], [13, 18, "day"]], [], GOLD[3]]
IDS = ["u0", "u1", "u2", "u3"]


def lines(**fields):
    rows = zip(*fields.values(), strict=True)
    return [json.dumps(dict(zip(fields, row, strict=True))) + "\n" for row in rows]


def table(**fields):
    cells = ([str(cell).replace('"', '""') for cell in its] for its in fields.values())
    rows = ('"' + '","'.join(row) + '"\n' for row in zip(*cells, strict=True))
    return [",".join(fields) + "\n", *rows]


def batch(ids):
    replies = [{"message": {"role": "assistant", "content": json.dumps(a)}} for a in ANSWERS]
    bodies = [{"status_code": 200, "body": {"choices": [reply]}} for reply in replies]
    return lines(id=[f"batch_{n}" for n in (3, 1, 0, 2)], custom_id=ids, response=bodies)[::-1]


@pytest.fixture
def read(file):
    """Return each utterance as the output labels it, or None if it failed."""

    def read(content, ids=IDS, **options):
        reference = lines(text=TEXTS, label=GOLD, **({"id": ids} if ids else {}))
        corpus = read_corpus(file("".join(reference), "reference.jsonl"))
        path = file("".join(content), "out.txt") if isinstance(content, list) else content
        output = read_prediction(path, corpus, ReadOptions(**options)).output
        rows = zip(corpus.utterances, output.spans, output.failed or [False] * 4, strict=True)
        return [None if failed else str(Utterance(u.words, spans)) for u, spans, failed in rows]

    return read


STRINGS = list(map(json.dumps, ANSWERS))
PROMPTS = [f"Find the cities.\nText: {text}\nAnswer in JSON." for text in TEXTS]
SHAPES = {
    "ids": lines(id=IDS, output=ANSWERS)[::-1],
    "a key": lines(key=IDS, response=STRINGS)[::-1],
    "a batch": batch(IDS),
    "ids after a prefix": batch([f"request-{id_}" for id_ in IDS]),
    "numbers from 0": batch([f"request-{n}" for n in range(4)]),
    "numbers from 1": batch([f"task_{n:03}" for n in range(1, 5)]),
    "an index": lines(idx=range(4), completion=STRINGS)[::-1],
    "no ids": lines(prediction=ANSWERS),
    "ids of its own": lines(id=["ax", "qz", "bk", "mm"], entities=ANSWERS),
    "answers alone": [f"{answer}\n" for answer in STRINGS],
    "a list of strings": [json.dumps(STRINGS)],
    "a list for each": [
        json.dumps([{"text": v, "type": slot} for slot in a for v in a[slot]]) + "\n"
        for a in ANSWERS
    ],
    "an object by id": [json.dumps(dict(zip(IDS[::-1], ANSWERS[::-1], strict=True)))],
    "a table of ids": table(id=IDS[::-1], prediction=STRINGS[::-1]),
    "a table of texts": table(text=TEXTS, response=ANSWERS),
    "a column": table(output=STRINGS),
    "prompts": lines(prompt=PROMPTS, response=STRINGS)[::-1],
    "prompts named as texts": lines(input=PROMPTS, output=STRINGS)[::-1],
    "rows beside settings": [
        json.dumps({"model": "m", "results": [*map(json.loads, lines(id=IDS, output=ANSWERS))]})
    ],
    "a column for each slot": table(
        id=IDS, city=["New Ulm", "Lyon", "", "Bath"], day=["", "Porto", "", ""]
    ),
    "a span a row": table(
        id=["u0", "u1", "u1", "u3"],
        value=["New Ulm", "Lyon", "Porto", "Bath"],
        label=["city", "city", "day", "city"],
    ),
    "beside a conversation that ends with the reference": lines(
        messages=[
            [{"role": "user", "content": text}, {"role": "assistant", "content": "{}"}]
            for text in TEXTS
        ],
        generated=STRINGS,
    ),
    "lines of tags": [f"{tags}\n" for tags in TAGS],
    "a tag a line": [tags.replace(" ", "\n") + "\n\n" for tags in TAGS],
    "lists of tags": [json.dumps([tags.split() for tags in TAGS])],
    "tags by id": lines(id=IDS, pred_tags=[tags.split() for tags in TAGS])[::-1],
    "tried again": lines(id=["u1", *IDS], output=[{"x": "to"}, *ANSWERS]),
    "tried again, with texts": lines(
        id=["u1", *IDS], text=[TEXTS[1], *TEXTS], output=[{"x": "to"}, *ANSWERS]
    ),
    "texts in lower case": lines(text=[text.lower() for text in TEXTS], output=ANSWERS),
    "one text altered": lines(
        text=["fly too New Ulm", *TEXTS[1:]], label=[[[8, 15, "city"]], *SPANS[1:]]
    ),
    "one text cut short": lines(text=[*TEXTS[:3], "see Bath"], prediction=[*TAGS[:3], "O B-city"]),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_row_finds_its_utterance(read, shape):
    assert read(SHAPES[shape]) == READ


@pytest.mark.parametrize("ids", [None, [0, 1, 2, 3], [1, 2, 3, 4]])
@pytest.mark.parametrize("first", [0, 1])
def test_numbered_requests_meet_a_reference_with_any_ids(read, ids, first):
    rows = batch([f"request-{first + n}" for n in range(4)])
    assert read(rows, ids) == READ
    # Without the last or the first, only the values show where the numbers start.
    assert read(rows[1:], ids) == [*READ[:3], None]
    assert read(rows[:-1], ids) == [None, *READ[1:]]


def test_a_folder_with_a_file_for_each_utterance(read, file):
    for id_, answer in list(zip(IDS, STRINGS, strict=True))[1:]:
        folder = file(answer, f"out/{id_}.json").parent
    assert read(folder) == [None, *READ[1:]]


FAILURES = {
    "no row": lines(text=TEXTS, label=SPANS)[1:],
    "no id": lines(id=IDS, output=ANSWERS)[1:],
    "null": lines(text=TEXTS, label=[None, *SPANS[1:]]),
    "cut short": lines(text=TEXTS, output=['{"city": ["New', *STRINGS[1:]]),
    "a broken line": [*lines(id=IDS, output=ANSWERS)[1:], '{"id": "u0", "out'],
    "a broken line with no id": ['{"output": "{\n', *lines(output=STRINGS)[1:]],
    "too few tags": ["O O B-city\n", *(f"{tags}\n" for tags in TAGS[1:])],
    "too few tags beside a text": lines(text=TEXTS, prediction=["O O B-city", *TAGS[1:]]),
    "another text": lines(text=["I cannot help", *TEXTS[1:]], output=ANSWERS),
}


@pytest.mark.parametrize("fault", FAILURES)
def test_a_failure_costs_only_its_row(read, fault):
    assert read(FAILURES[fault]) == [None, *READ[1:]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lines(id=IDS, output=ANSWERS)[:1], "no answer for 3 of 4 utterances"),
        (lines(id=IDS, output=['{"city'] * 4), "4 of 4 answers cannot be read"),
        (lines(output=ANSWERS)[1:], "3 rows with no text and no id"),
        (lines(output=ANSWERS[::-1]), "seem to be in another order"),
        (lines(id=[*IDS[:3], "x9"], output=ANSWERS), "no utterance with the id 'x9'"),
        (batch(["a", "b", "c", "d"]), "neither the reference's ids nor"),
        (lines(id=["r1", "r2", "r3"], output=[{}] * 3), "counted from 0 or counted from 1"),
        (lines(id=IDS, text=[t[::-1] for t in TEXTS], output=ANSWERS), "word 1 of utterance 1"),
        (
            lines(id=IDS, entities=[{"city": "Ulm"}] * 4, response=STRINGS),
            "'response' could be the prediction",
        ),
    ],
)
def test_the_wrong_file_is_refused(read, content, cause):
    with pytest.raises(SlotgaugeError, match=cause):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        table(id=IDS, predicted_intent=["go", "go", "thank", "go"]),
        lines(text=TEXTS, prediction=[f'{{"intent": "{i}"}}' for i in ("go", "go", "thank", "go")]),
        ["go\n", "go\n", "thank\n", "go\n"],
    ],
)
def test_intents_alone(file, content):
    reference = lines(id=IDS, text=TEXTS, intent=["go", "go", "thank", "see"])
    files = file("".join(reference), "reference.jsonl"), file("".join(content))
    assert json.loads(called("score", *files, "--json"))["intent_accuracy"] == 75


def test_the_references_values_are_not_taken_for_the_prediction(read):
    gold = [{"city": ["New Ulm"]}, {"city": ["Porto", "Lyon"]}, {}, {"city": ["Bath"]}]
    content = lines(id=IDS, entities=gold, gpt=STRINGS)
    with pytest.raises(SlotgaugeError, match=r"repeats the reference.*--prediction-key gpt"):
        read(content)
    assert read(content, key="gpt") == READ


@pytest.mark.parametrize("wrong", [(10, 15), (90, 95), (18, 13)])
def test_a_span_with_wrong_offsets_is_one_false_span(file, wrong):
    right = {"start": 5, "end": 9, "label": "city", "text": "Lyon"}
    miscounted = {"start": wrong[0], "end": wrong[1], "label": "city", "text": "Porto"}
    reference = file(lines(text=TEXTS, label=GOLD)[1], "reference.jsonl")
    predicted = file("".join(lines(text=TEXTS[1:2], entities=[[right, miscounted]])))
    found = json.loads(called("score", reference, predicted, "--json"))
    assert (found["correct"], found["predicted"], found["failed"]) == (1, 2, 0)


def test_keys_are_demanded_only_of_the_file_that_has_them(file):
    reference = file("".join(lines(text=TEXTS, gold=GOLD)), "reference.jsonl")
    spans = [[{"a": a, "b": b, "label": slot} for a, b, slot in its] for its in SPANS]
    predicted = file("".join(lines(said=TEXTS, gold=GOLD, prediction=spans)))
    keys = "labels=gold,text=said,start=a,end=b"
    assert json.loads(called("score", reference, predicted, "--keys", keys, "--json"))["f1"] == 75
    with pytest.raises(SlotgaugeError, match="typo"):
        called("score", reference, predicted, "--keys", f"{keys},id=typo")


def in_columns(texts):
    pairs = (
        zip(text.split(), tags.split(), strict=True) for text, tags in zip(texts, TAGS, strict=True)
    )
    return ["".join(f"{word} {tag}\n" for word, tag in its) + "\n" for its in pairs]


def test_words_may_be_spelt_otherwise_but_may_not_be_others(read):
    assert read(in_columns([t.lower().replace("bath", "<unk>") for t in TEXTS])) == READ
    with pytest.raises(SlotgaugeError, match="is 'Kiev', but in the reference it is 'Bath'"):
        read(in_columns([text.replace("Bath", "Kiev") for text in TEXTS]))
    others = ["fly to Old Town", "from Oslo to Rome", "thanks a bunch", "see Kiev on Monday"]
    with pytest.raises(SlotgaugeError, match="word 3 of utterance 1 is 'Old'"):
        read(in_columns(others))


WORDS = ("x", "Ur", "to", "Ur", "y")
NAMES = st.sampled_from(["x", "y", "Ur", "to Ur", "score", "LABEL"])


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    answer=st.one_of(
        st.dictionaries(NAMES, NAMES | st.lists(NAMES, max_size=3), max_size=3),
        st.lists(st.lists(NAMES, min_size=2, max_size=2), max_size=3),
        st.lists(st.fixed_dictionaries({"entity": NAMES, "type": NAMES}), max_size=3),
        st.dictionaries(
            NAMES,
            st.lists(
                st.fixed_dictionaries({"start": st.just(2), "end": st.just(4), "type": NAMES})
            ),
            max_size=2,
        ),
    ),
    labels=st.lists(any_spans(len(WORDS), ["x", "y", "Ur", "score"]), min_size=3, max_size=3),
)
def test_the_references_labels_never_change_how_an_answer_is_read(answer, labels):
    rows = [{"text": " ".join(WORDS), "prediction": answer}]
    path, options = in_memory(rows, "answers", ReadOptions())

    def read_against(spans):
        try:
            return read_prediction(path, Corpus((Utterance(WORDS, tuple(spans)),)), options).output
        except SlotgaugeError:
            return None

    first, *others = map(read_against, labels)
    assert others == [first, first]
