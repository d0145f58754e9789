"""`convert` says what the new file lacks, and says nothing if it lacks nothing."""

import json

import pytest

from support import called

WORDS = {"tokens": ["to", "Ur"], "ner_tags": ["O", "B-city"]}
SPAN = {"start": 3, "end": 5, "label": "city"}
CASES = {
    "a.conll": ("to TO B-PP O\nUr NNP B-NP B-city\n", "column 2, column 3"),
    "b.conll": ("# source = web\n# intent = go\n1\tto\tO\n2\tUr\tB-city\n", "the comment 'source'"),
    "c.conll": ("# intent = go\n1\tto\tgo\tO\n2\tUr\tgo\tB-city\n", None),
    "a.csv": ("sentence_id,word,pos,tag\n1,to,TO,O\n1,Ur,NNP,B-city\n", "the column 'pos'"),
    "b.csv": ("text,intent,author\nto Ur,go,Al\n", "the field 'author'"),
    "c.csv": ("text,intent\nto Ur,go\n", None),
    "a.jsonl": (WORDS | {"pos_tags": ["TO", "NNP"], "empty": []}, "the field 'pos_tags'"),
    "b.jsonl": (WORDS | {"id": "7", "intent": "go"}, None),
    "c.jsonl": ({"text": "to Ur", "spans": [SPAN | {"kb_id": "Q1"}]}, "the field 'spans.kb_id'"),
    "d.jsonl": (
        {"text": "to Ur", "spans": [SPAN], "relations": [{"head": 0, "child": 1}]},
        "the field 'relations'",
    ),
    "e.jsonl": ({"text": "to Ur", "entities": [SPAN | {"value": "Urim"}]}, None),
}


@pytest.mark.parametrize("name", CASES)
def test_other_columns_and_fields_are_named(file, tmp_path, name):
    content, lost = CASES[name]
    source = file(content if isinstance(content, str) else json.dumps(content), name)
    notes = called("convert", source, tmp_path / "out.jsonl").splitlines()
    of_the_file = [note for note in notes if note.startswith("note: left out of")]
    assert of_the_file == ([f"note: left out of {source}: {lost}."] if lost else [])


def test_ids_and_spacing(file, tmp_path):
    source = file(json.dumps({"text": "to Ur!", "id": "7", "spans": [SPAN]}), "a.jsonl")
    said = called("convert", source, tmp_path / "out.conll")
    assert ("holds no ids" in said, "how the text was spaced" in said) == (True, True)
    assert "note" not in called("convert", source, tmp_path / "out.jsonl")
