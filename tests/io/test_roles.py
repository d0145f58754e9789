"""A field's name gives it the same role, whatever container holds it."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from samples import lines, table
from slotgauge import read_corpus
from slotgauge._io.fields.names import USUAL_NAMES

PLAIN = {"text": "fly to Oslo", "intent": "book", "id": "u1", "group": "d1", "split": "test"}
NAMES = [(role, name) for role in PLAIN for name in USUAL_NAMES[role].split()]


@pytest.mark.parametrize(("role", "name"), [*NAMES, ("text", "Query"), ("group", "conversationId")])
def test_each_usual_name(file, tmp_path, role, name):
    record = {name if key == role else key: value for key, value in PLAIN.items()}
    pq.write_table(pa.Table.from_pylist([record]), tmp_path / "a.parquet")
    as_text = [file(lines([record]), "a.jsonl"), file(table(record, [record.values()]), "a.csv")]
    for path in [*as_text, tmp_path / "a.parquet"]:
        [utterance] = read_corpus(path).utterances
        assert {key: getattr(utterance, key) for key in PLAIN} == PLAIN


@pytest.mark.parametrize("other", ["text_中文", "Text", "split_0", "_id", "group_1"])
def test_a_name_that_is_only_like_a_usual_one_has_no_role(file, other):
    [utterance] = read_corpus(file(lines([{other: "dev", **PLAIN}]))).utterances
    assert {key: getattr(utterance, key) for key in PLAIN} == PLAIN


def test_a_list_of_intents_in_a_table_of_words(file):
    path = file(table(["word", "tag", "intents"], [["to", "O", ["b", "a"]]]))
    assert read_corpus(path).utterances[0].intent == "a#b"
