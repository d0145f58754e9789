"""An audit keeps a system's values and failures, and hands them on to the next audit."""

import json

import pandas as pd
import pytest

from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.choosing import read_prediction
from slotgauge._model.corpus import Corpus
from slotgauge._results.utterances import runs_of, utterance_table
from slotgauge._workflow.driving.reaudit import _write_output
from slotgauge._workflow.stages.stored_outputs import load, save
from support import said

CORPUS = Corpus((said("to [Ur](city) via Ur"), said("from [Lima](city)"), said("thanks")))
ANSWERS = {
    "values": [[{"text": "ur", "type": "city"}, {"text": "Rome", "type": "city"}], None, []],
    "maps": [{"Ur": "city"}, {"Lima": "city"}, {}],
    "offsets": [[[3, 5, "city"], [0, 1, "city"]], None, []],
}


@pytest.fixture
def outputs(file):
    def read(answers):
        pairs = zip(CORPUS.utterances, answers, strict=True)
        rows = "\n".join(json.dumps({"text": u.text, "output": answer}) for u, answer in pairs)
        return read_prediction(file(rows), CORPUS, ReadOptions()).output

    return {name: read(answers) for name, answers in ANSWERS.items()}


def test_the_results_give_each_run_back(outputs, tmp_path):
    assert outputs["values"].failed == outputs["offsets"].failed == [False, True, False]
    systems = {name: [run] for name, run in outputs.items()} | {"all": list(outputs.values())}
    utterance_table(CORPUS, systems).to_parquet(tmp_path / "utterances.parquet")
    stored = pd.read_parquet(tmp_path / "utterances.parquet")
    assert {name: runs_of(stored, name) for name in systems} == systems


@pytest.mark.parametrize("name", ANSWERS)
def test_a_stage_and_the_next_audit_get_the_same_output(outputs, tmp_path, name):
    save(outputs[name], tmp_path / "run.npz")
    assert load(tmp_path / "run.npz") == outputs[name]
    _write_output(CORPUS.utterances, outputs[name], tmp_path / "run.jsonl")
    assert read_prediction(tmp_path / "run.jsonl", CORPUS, ReadOptions()).output == outputs[name]
