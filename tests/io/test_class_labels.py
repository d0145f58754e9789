"""A `ClassLabel` gets its names at any depth. Features are spelled as `datasets` 2 to 4 do."""

import json
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from slotgauge import Corpus, SlotgaugeError, read_corpus
from slotgauge._io.writing.rewriting import rewrites

NUMBER = {"dtype": "int32", "_type": "Value"}
SLOT = {"names": ["city", "date", "no"], "_type": "ClassLabel"}
SPAN = {"start": NUMBER, "end": NUMBER, "label": SLOT}
BY_ROW = [{"start": 3, "end": 5, "label": 0}, {"start": 6, "end": 9, "label": 2}]
BY_COLUMN = {key: [span[key] for span in BY_ROW] for key in SPAN}
READ = "to [Ur](city) [now](no)"
IN_JSON = {
    "Sequence": ({"feature": SPAN, "_type": "Sequence"}, BY_COLUMN),
    "list": ([SPAN], BY_ROW),
    "List": ({"feature": SPAN, "_type": "List"}, BY_ROW),
    "LargeList": ({"feature": SPAN, "_type": "LargeList"}, BY_ROW),
    "LargeList of 2.21": ({"dtype": SPAN, "_type": "LargeList"}, BY_ROW),
    "struct": ({key: {"feature": one, "_type": "List"} for key, one in SPAN.items()}, BY_COLUMN),
}
CLASS = "{class_label: {names: {'0': city, '1': date, '2': no}}}"
FIELDS = "[{{name: start, {0}: int32}}, {{name: end, {0}: int32}}, {{name: label, {0}: {1}}}]"
IN_A_CARD = {
    "sequence": (FIELDS.format("dtype", CLASS), BY_COLUMN),
    "list": (FIELDS.format("dtype", CLASS), BY_ROW),
    "large_list": (FIELDS.format("dtype", CLASS), BY_ROW),
    "struct": (FIELDS.format("list", CLASS), BY_COLUMN),
}


def parquet(path, features=None, **columns):
    metadata = {"huggingface": json.dumps({"info": {"features": features}})} if features else None
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns, metadata=metadata), path)
    return path


def texts_in(path, **options):
    return list(map(str, read_corpus(path, **options).utterances))


@pytest.mark.parametrize("spelling", IN_JSON)
def test_in_metadata_and_in_dataset_info(file, tmp_path, spelling):
    feature, spans = IN_JSON[spelling]
    features = {"text": {"dtype": "string", "_type": "Value"}, "entities": feature}
    path = parquet(tmp_path / "a.parquet", features, text=["to Ur now"], entities=[spans])
    assert texts_in(path) == [READ]

    file(json.dumps({"features": features}), "dataset_info.json")
    table = pq.read_table(path).replace_schema_metadata(None)
    with pa.ipc.new_stream(tmp_path / "a.arrow", table.schema) as stream:
        stream.write_table(table)
    assert texts_in(tmp_path / "a.arrow") == [READ]


@pytest.mark.parametrize("wrapper", IN_A_CARD)
def test_in_a_readme(file, tmp_path, wrapper):
    fields, spans = IN_A_CARD[wrapper]
    features = f"[{{name: text, dtype: string}}, {{name: entities, {wrapper}: {fields}}}]"
    file(f"---\r\ndataset_info:\r\n  features: {features}\r\n---\r\n# Title\r\n", "README.md")
    path = parquet(tmp_path / "data/train.parquet", text=["to Ur now"], entities=[spans])
    assert texts_in(path) == [READ]


def test_a_readme_with_several_configurations(file, tmp_path):
    infos = "".join(
        f"- config_name: {name}\n  features:\n  - {{name: text, dtype: string}}\n"
        f"  - {{name: intent, dtype: {{class_label: {{names: [{intent}]}}}}}}\n"
        for name, intent in (("en", "fly"), ("de", "fliegen"))
    )
    listed = "- config_name: de\n  data_files:\n  - {split: train, path: german/train-*}\n"
    file(f"---\nconfigs:\n{listed}dataset_info:\n{infos}---\n", "README.md")

    def intent_in(folder):
        path = parquet(tmp_path / folder / "train-0.parquet", text=["x"], intent=[0])
        return read_corpus(path).utterances[0].intent

    assert (intent_in("en"), intent_in("german")) == ("fly", "fliegen")
    with pytest.raises(SlotgaugeError, match="named after its configuration"):
        intent_in("data")


def test_a_number_with_no_name_is_refused(tmp_path):
    path = parquet(tmp_path / "a.parquet", {"intent": SLOT}, text=["x", "y"], intent=[0, 3])
    with pytest.raises(SlotgaugeError, match=r"parquet:2: in 'intent', the class 3"):
        read_corpus(path)


def test_labels_rename_the_tags_alone(tmp_path):
    features = {"ner_tags": [SLOT], "intent": SLOT}
    path = parquet(tmp_path / "a.parquet", features, tokens=[["x"]], ner_tags=[[1]], intent=[1])
    [utterance] = read_corpus(path, labels="O,B-town").utterances
    assert (str(utterance), utterance.intent) == ("[x](town)", "date")


def test_a_correction_is_written_as_a_number_or_refused(tmp_path):
    features = {"entities": [SPAN], "intent": SLOT}
    path = parquet(
        tmp_path / "a.parquet", features, text=["to Ur now"], entities=[BY_ROW], intent=[-1]
    )
    corpus = read_corpus(path)

    def rewritten(slot):
        [u] = corpus.utterances
        fixed = replace(u, spans=(u.spans[0]._replace(slot=slot), u.spans[1]))
        [rewrite] = rewrites({"path": str(path)}, corpus, Corpus((fixed,)))
        return pq.read_table(pa.BufferReader(rewrite.contents)).to_pylist()[0]

    row = rewritten("date")
    assert ([span["label"] for span in row["entities"]], row["intent"]) == ([1, 2], -1)
    with pytest.raises(SlotgaugeError, match="has no name 'town'"):
        rewritten("town")


def test_hidden_tags_are_no_labels(tmp_path):
    features = {"ner_tags": [{"names": ["O", "B-city"], "_type": "ClassLabel"}]}
    tokens, tags = [["to", "Ur"], ["to", "Oslo"]], [[0, 1], [-1, -1]]
    corpus = read_corpus(parquet(tmp_path / "a.parquet", features, tokens=tokens, ner_tags=tags))
    assert list(map(str, corpus.utterances)) == ["to [Ur](city)"]
    assert [repair.line for repair in corpus.repairs] == [2]


@pytest.mark.parametrize(("intents", "feature"), [([0, -1], SLOT), ([[0], [-1]], [SLOT])])
def test_minus_one_is_no_intent(tmp_path, intents, feature):
    path = parquet(tmp_path / "a.parquet", {"intent": feature}, text=["x", "y"], intent=intents)
    assert [utterance.intent for utterance in read_corpus(path).utterances] == ["city", None]
