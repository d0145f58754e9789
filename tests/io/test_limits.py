"""Input that is small on disk but huge when read, and machines with little to spare."""

import json
import os
import resource

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from slotgauge import SlotgaugeError, read_corpus
from slotgauge._io import limits
from support import DEMO, slotgauge


def capped(gigabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (gigabytes * 2**30,) * 2)


def test_a_configuration_whose_aliases_multiply(file):
    levels = [f"- &n{n + 1} [{', '.join([f'*n{n}'] * 20)}]" for n in range(12)]
    path = file("\n".join(["corpora: {atis: {}}", "seeds:", "- &n0 [1, 2]", *levels]))
    failed = slotgauge("run", path, fails=True, preexec_fn=capped(2))
    assert f"{path}:8: aliases repeat more than the limit" in failed.stderr


@pytest.mark.parametrize(
    ("examples", "cause"),
    [
        ("  - &long " + "word " * 1000 + "\n" + "  - *long\n" * 1000, ":205: aliases repeat"),
        ("  - &loop [*loop]\n", ":4: this alias is inside itself"),
    ],
    ids=["repeated", "circular"],
)
def test_rasa_examples_that_are_aliases(file, examples, cause):
    with pytest.raises(SlotgaugeError, match=cause):
        read_corpus(file(f"nlu:\n- intent: a\n  examples:\n{examples}"))


@pytest.mark.parametrize("store_schema", [True, False])
@pytest.mark.parametrize("nested", [True, False])
def test_parquet_whose_rows_all_name_one_long_value(tmp_path, store_schema, nested):
    words = pa.DictionaryArray.from_arrays([0] * 3000, ["x" * 2**21])
    column = pa.ListArray.from_arrays([0, 3000], words) if nested else words
    pq.write_table(pa.table({"tokens": column}), tmp_path / "x.parquet", store_schema=store_schema)
    failed = slotgauge("check", tmp_path / "x.parquet", fails=True, preexec_fn=capped(4))
    assert "unpacked, it is over the limit" in failed.stderr


@pytest.mark.parametrize(
    ("content", "things"),
    [("\n", "lines"), ("\r", "lines"), ('{"a":[]}', "lists and objects")],
)
def test_too_many_pieces(file, content, things):
    with pytest.raises(SlotgaugeError, match=f"limit of 4,000,000 {things}"):
        read_corpus(file(content * (limits.MAX_PIECES + 1)))


def test_spans_in_reverse_order(file):
    spans = [[3 * n, 3 * n + 2, "x"] for n in reversed(range(5000))]
    corpus = read_corpus(file(json.dumps({"text": "ab " * 5000, "label": spans})))
    assert [tag for u in corpus.utterances for tag in u.tags] == ["B-x"] * 5000


@pytest.mark.workflow
def test_an_audit_with_capped_memory_and_no_home_to_write_in(file, tmp_path):
    environment = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
    home = file("Nothing can be made under a file, even by root.", "home")
    config = {
        "corpora": {"music": {"path": str(DEMO / "music.test.conll")}},
        "models": ["boost"],
        "settings": {"boost": {"rounds": 10}},
        "folds": 2,
    }
    file(json.dumps(config), "config.yaml")
    slotgauge("run", cwd=tmp_path, env=environment | {"HOME": str(home)}, preexec_fn=capped(4))
    assert "<svg" in (tmp_path / "results/figures/clusters.svg").read_text()
