"""What Argilla, Azure, spaCy, Label Studio and CLINC write, beyond their plain samples."""

import json
import struct
import zlib
from dataclasses import replace

import msgpack
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from samples import SAMPLES, lines, marked, region
from slotgauge import Corpus, SlotgaugeError, Span, read_corpus
from slotgauge._io.formats.spacy.docbin import _hash
from slotgauge._io.writing.rewriting import rewrites
from support import called

TEXT = "fly from Lyon to Porto"
LYON, PORTO = marked(9, 13, "city"), marked(17, 22, "city")
WITH_LYON = "fly from [Lyon](city) to Porto"


def shown(path, **options):
    return [str(utterance) for utterance in read_corpus(path, **options).utterances]


def kinds(path):
    return [repair.kind for repair in read_corpus(path).repairs]


def argilla(*responses, status="completed", text=TEXT, question="ner"):
    """A flat record. Each response is a value and its status."""
    values, statuses = map(list, zip(*responses, strict=True)) if responses else (None, None)
    users = values and [f"user {number}" for number in range(len(values))]
    key = f"{question}.responses"
    return {
        "status": status,
        "text": text,
        key: values,
        f"{key}.users": users,
        f"{key}.status": statuses,
    }


@pytest.mark.parametrize("as_parquet", [False, True])
def test_argilla_reads_what_was_submitted(file, tmp_path, as_parquet):
    records = [
        argilla(status="pending"),
        argilla(([PORTO], "draft"), ([LYON], "submitted"), ([], "submitted")),
        argilla(([], "discarded"), status="pending"),
        argilla(([PORTO], "draft"), status="pending"),
        argilla(([], "submitted"), text="thanks a lot, that is all"),
    ]
    records = [record | {"ner.suggestion": [PORTO]} for record in records]
    pq.write_table(pa.Table.from_pylist(records), tmp_path / "a.parquet")
    path = tmp_path / "a.parquet" if as_parquet else file(lines(records))
    assert shown(path) == [WITH_LYON, "thanks a lot , that is all"]
    assert sum("left out" in kind for kind in kinds(path)) == 3
    assert "several annotations, one kept" in kinds(path)
    assert shown(path, keys="labels=ner.suggestion")[0] == "fly from Lyon to [Porto](city)"


def nested(record):
    names = [key.removesuffix(".responses") for key in record if key.endswith(".responses")]
    responses = {
        name: [{"value": v, "user_id": n} for n, v in enumerate(record[f"{name}.responses"], 1)]
        for name in names
    }
    return {"fields": {"text": record["text"]}, "responses": responses, "status": record["status"]}


@pytest.mark.parametrize(("shaped", "suffix"), [(dict, ".responses"), (nested, "")])
def test_argillas_questions_are_told_apart(file, shaped, suffix):
    record = argilla(([LYON], "submitted")) | argilla(("fly", "submitted"), question="intent")
    [utterance] = read_corpus(file(lines([shaped(record)]))).utterances
    assert (str(utterance), utterance.intent) == (WITH_LYON, "fly")

    path = file(lines([shaped(record | argilla(([PORTO], "submitted"), question="goal"))]))
    with pytest.raises(SlotgaugeError, match=f"--keys labels=ner{suffix}"):
        read_corpus(path)
    assert shown(path, keys=f"labels=ner{suffix}") == [WITH_LYON]

    path = file(lines([shaped(argilla(("fly", "submitted"), question="topic"))]))
    with pytest.raises(SlotgaugeError, match=f"--keys intent=topic{suffix}"):
        read_corpus(path)
    assert read_corpus(path, keys=f"intent=topic{suffix}").utterances[0].intent == "fly"


def test_a_pending_record_of_argillas_may_hold_only_a_draft(file):
    records = [argilla(([LYON], None)), argilla(([PORTO], None), status="pending")]
    assert shown(file(lines(map(nested, records)))) == [WITH_LYON]


@pytest.mark.parametrize("shaped", [dict, nested])
def test_argillas_annotators_are_compared(file, shaped):
    record = argilla(([LYON, PORTO], "submitted"), ([LYON], "submitted"))
    assert "66.7 " in called("agree", file(lines([shaped(record)])))


def test_clu_counts_as_its_project_says_and_names_its_splits(file):
    entity = {"category": "city", "offset": 4, "length": 2}
    utterances = [
        {"text": "🙂我在北京工作", "intent": "work", "dataset": split, "entities": [entity]}
        for split in ("Train", "Test")
    ]
    project = {"stringIndexType": "Utf16CodeUnit", "assets": {"utterances": utterances}}
    corpus = read_corpus(file(json.dumps(project)))
    assert [(str(u), u.split) for u in corpus.utterances] == [
        ("🙂 我 在 [北 京](city) 工 作", split) for split in ("train", "test")
    ]


def test_luis_has_children_and_roles_and_includes_its_ends(file):
    child = {"entity": "city", "role": "to", "startPos": 3, "endPos": 4}
    parent = {"entity": "trip", "startPos": 2, "endPos": 4, "children": [child]}
    path = file(json.dumps([{"text": "明天去北京吧", "intent": "go", "entities": [parent]}]))
    assert shown(path) == ["明 天 [去 [北 京](to.city)](trip) 吧"]


def test_an_azure_project_with_no_texts_is_named(file):
    project = {"assets": {"projectKind": "CustomEntityRecognition", "documents": []}}
    with pytest.raises(SlotgaugeError, match="keeps its texts in other files"):
        read_corpus(file(json.dumps(project)))


def test_spacys_groups_are_not_merged_unasked(file):
    path = file(lines([{"text": TEXT, "ents": [LYON], "spans": {"sc": [PORTO]}}]))
    with pytest.raises(
        SlotgaugeError, match=r"--keys labels=ents, or all, as in --keys labels=ents\+sc"
    ):
        read_corpus(path)
    assert shown(path, keys="labels=ents") == [WITH_LYON]
    assert shown(path, keys="labels=ents+sc") == ["fly from [Lyon](city) to [Porto](city)"]


def test_a_document_whose_ents_were_never_set_is_left_out(file):
    documents = [{"text": "to Ulm", "cats": {"go": 1.0}}, {"text": TEXT, "ents": [LYON]}]
    assert shown(file(lines(documents))) == [WITH_LYON]


def test_missing_annotation_in_a_docbin_is_not_outside(file):
    """ENT_IOB is 0 if it is missing, 2 outside a span and 3 at the start of one."""
    roles = [(2, 3), (0, 0), (0, 3), (2, 2)]
    numbers = [
        number
        for document in roles
        for word, role in zip(("to", "Ulm"), document, strict=True)
        for number in (_hash(word), role, _hash("city") if role == 3 else 0)
    ]
    docbin = {
        "attrs": [65, 77, 78],
        "tokens": struct.pack(f"<{len(numbers)}Q", *numbers),
        "spaces": b"\1\0" * 4,
        "lengths": struct.pack("<4i", 2, 2, 2, 2),
        "strings": ["to", "Ulm", "city"],
        "cats": [{"go": 1.0}] * 4,
    }
    path = file(zlib.compress(msgpack.packb(docbin)), "a.spacy")
    assert (shown(path), len(kinds(path))) == (["to [Ulm](city)", "to Ulm"], 2)


def test_missing_annotation_in_spacys_training_json_is_not_outside(file):
    sentences = [
        {"tokens": [{"orth": "to", "ner": "O"}, {"orth": "Ulm", **tag}]}
        for tag in ({"ner": "U-city"}, {"ner": "-"}, {})
    ]
    paragraph = {"sentences": sentences, "cats": [{"label": "go", "value": 1.0}]}
    corpus = read_corpus(file(json.dumps([{"paragraphs": [paragraph]}])))
    assert [(str(u), u.intent) for u in corpus.utterances] == [("to [Ulm](city)", "go")]
    assert len(corpus.repairs) == 2


def test_label_studio_leaves_out_what_was_rejected_or_never_done(file):
    result = [{"value": region(9, 13, "city")}]
    full = [
        {"data": {"text": TEXT}, "annotations": [{"result": result, **more}]}
        for more in ({}, {"last_action": "rejected"})
    ]
    minimal = [
        {"text": TEXT, "id": 1, "annotation_id": 1, "label": [region(9, 13, "city")]},
        {"text": "to Ulm", "id": 2},
    ]
    assert shown(file(json.dumps(full))) == shown(file(json.dumps(minimal))) == [WITH_LYON]


def test_clincs_out_of_scope_lists_join_their_splits(file):
    lists = {
        "oos_val": [["who won", "oos"]],
        "train": [["hi", "greet"]],
        "oos_test": [["a", "oos"]],
    }
    corpus = read_corpus(file(json.dumps(lists, indent=1)))
    assert [(u.text, u.intent, u.split, u.line) for u in corpus.utterances] == [
        ("who won", "oos", "dev", 3),
        ("hi", "greet", "train", 9),
        ("a", "oos", "test", 15),
    ]
    with pytest.raises(SlotgaugeError, match="which split is 'extra'"):
        read_corpus(file(json.dumps(lists | {"extra": [["b", "c"]]})))


def corrected(path, *spans):
    """Give the first utterance these spans, and return the file's new text."""
    corpus = read_corpus(path)
    first, *others = corpus.utterances
    fixed = Corpus((replace(first, spans=spans), *others))
    [rewrite] = rewrites({"path": str(path)}, corpus, fixed)
    return rewrite.contents.decode()


NEW_FORMATS = [
    name
    for name in SAMPLES
    if name.startswith(("azure", "argilla", "spacy", "by-split"))
    or name.endswith(("LangExtract", "utterances", "examples"))
]


@pytest.mark.parametrize("sample", NEW_FORMATS)
def test_a_correction_is_written_back_or_refused(file, sample):
    path, spans = file(SAMPLES[sample]), (Span(0, 1, "verb"), Span(3, 4, "from"))
    if sample == "spacy-training":
        with pytest.raises(SlotgaugeError, match="cannot be written back into this format"):
            corrected(path, *spans)
    else:
        assert shown(file(corrected(path, *spans)))[0] == "[fly](verb) to New [York](from)"


@pytest.mark.parametrize("sample", ["azure", "azure: LUIS", "argilla", "spacy-training", "pairs"])
def test_split_keeps_every_utterance(file, tmp_path, sample):
    pairs = json.dumps({"train": [["fly to Ulm", "go"], ["thanks a lot", "thank"]]})
    path = file(SAMPLES.get(sample, pairs), "in.json")
    called("split", path, "--test", 0.5, "--dev", 0, "--out", tmp_path / "out")
    assert sorted(shown(tmp_path / "out")) == sorted(shown(path))


def prodigy_with_a_relation():
    tokens = [
        {"text": w, "start": TEXT.index(w), "end": TEXT.index(w) + len(w)} for w in TEXT.split()
    ]
    head, child = (span | {"token_start": n, "token_end": n} for span, n in [(LYON, 2), (PORTO, 4)])
    relation = {"head": 2, "child": 4, "head_span": head, "child_span": child, "label": "to"}
    return lines(
        [{"text": TEXT, "tokens": tokens, "spans": [head, child], "relations": [relation]}]
    )


def test_a_prodigy_relation_follows_its_span_and_keeps_it(file):
    path = file(prodigy_with_a_relation())
    record = json.loads(corrected(path, Span(2, 4, "place"), Span(4, 5, "city")))
    [relation] = record["relations"]
    assert (relation["head"], relation["head_span"]) == (3, record["spans"][0])
    assert relation["head_span"] == marked(9, 16, "place") | {"token_start": 2, "token_end": 3}
    with pytest.raises(SlotgaugeError, match="a relation refers to the span that would go"):
        corrected(path, Span(4, 5, "city"))


def test_relations_that_number_spans_keep_their_numbers(file):
    entities = [{"start": n, "end": n + 1, "type": "city"} for n in (2, 4)]
    record = {"tokens": TEXT.split(), "entities": entities, "relations": [{"head": 0, "tail": 1}]}
    path = file(lines([record]))
    text = corrected(path, Span(0, 1, "verb"), Span(2, 3, "city"), Span(4, 5, "city"))
    assert json.loads(text)["entities"][:2] == entities
    with pytest.raises(SlotgaugeError, match="a relation may refer"):
        corrected(path, Span(4, 5, "city"))


def test_a_relation_by_offsets_is_not_left_behind(file):
    record = {"tokenized_text": TEXT.split(), "ner": [[2, 2, "city"], [4, 4, "city"]]}
    path = file(lines([record | {"relations": [[2, 2, 4, 4, "to"]]}]))
    with pytest.raises(SlotgaugeError, match="a relation repeats the span"):
        corrected(path, Span(1, 3, "city"), Span(4, 5, "city"))


def test_a_choice_on_a_label_studio_region_moves_with_it(file):
    choice = {"start": 9, "end": 13, "text": "Lyon", "choices": ["sure"]}
    results = [
        {"id": "a", "value": value} for value in (region(9, 13, "city", text="Lyon"), choice)
    ]
    path = file(json.dumps([{"data": {"text": TEXT}, "annotations": [{"result": results}]}]))
    [task] = json.loads(corrected(path, Span(1, 3, "city")))
    assert task["annotations"][0]["result"][1]["value"] == choice | {
        "start": 4,
        "text": "from Lyon",
    }


@pytest.mark.parametrize(
    ("record", "keys"),
    [
        ({"text": TEXT, "label": [[9, 13, "city"], [17, 22, "city"]]}, ("9-13", "17-22")),
        ({"tokens": TEXT.split(), "tags": ["O", "O", "B-city", "O", "B-city"]}, ("2-3", "4-5")),
    ],
)
def test_a_value_goes_with_its_span(file, record, keys):
    path = file(lines([record | {"span_values": dict(zip(keys, ("LYS", "OPO"), strict=True))}]))
    text = corrected(path, Span(4, 5, "goal", value="OPO"))
    assert json.loads(text)["span_values"] == {keys[1]: "OPO"}


def test_a_correction_keeps_the_files_convention_and_its_rejected_spans(file):
    rejected = marked(0, 5, "date") | {"answer": "reject"}
    record = {"text": "été à Nîmes ce soir", "spans": [rejected, marked(9, 15, "city")]}
    text = corrected(file(lines([record])), Span(2, 3, "city"), Span(3, 5, "time"))
    assert json.loads(text)["spans"] == [*record["spans"], marked(16, 23, "time")]
