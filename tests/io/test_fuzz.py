"""A damaged file gives a corpus or an error that names it, and never a traceback.

FUZZ_ROUNDS=2000 pytest tests/test_fuzz.py runs it for longer.
"""

import os
import random
import re

import pytest

from samples import EXPECTED, SAMPLES
from slotgauge import Corpus, SlotgaugeError, read_corpus
from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.choosing import read_prediction
from slotgauge._io.writing.checked import write
from support import ROOT

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
PIECES = [
    *(bytes([byte]) for byte in b'"[]{}(),:|\t\n #-_*\\0\xff'),
    *(b"null", b"[]", b"{}", b"-1", b"99", b"1.5", b"true", b'"x"', b'""', b"O", b"B-", b"\\ud800"),
]
TOKEN = re.compile(rb'"[^"\n]*"|[\w-]+|\[[^\[\]]*\]|\{[^{}]*\}')


def damaged(data, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 5])
        kind, tokens = rng.randrange(6), list(TOKEN.finditer(data))
        if kind >= 3 and tokens:  # a whole word or value, so that the file often still parses
            start, end = rng.choice(tokens).span()
        new = rng.choice(tokens)[0] if kind == 5 and tokens else rng.choice([b"", *PIECES])
        data = data[:start] if kind == 0 and rng.random() < 0.3 else data[:start] + new + data[end:]
    return data


def binary_samples(folder):
    write(EXPECTED, folder / "x.parquet")
    (folder / "x.txt").write_text("fly to New York")
    (folder / "seq.in").write_text("to Oslo\nhi\n")
    return {
        "x.parquet": (folder / "x.parquet").read_bytes(),
        "x.spacy": (ROOT / "tests/sample.spacy").read_bytes(),
        "x.ann": b"T1\tcity 7 15\tNew York\nT2\tx 0 3;4 6\tfly to\nR1\tTo Arg1:T1 Arg2:T2\n",
        "seq.out": b"O B-city\nO\n",
    }


@pytest.mark.parametrize("sample", [*SAMPLES, "x.parquet", "x.spacy", "x.ann", "seq.out"])
def test_damaged_copies(tmp_path, sample):
    is_text = sample in SAMPLES
    data = SAMPLES[sample].encode() if is_text else binary_samples(tmp_path)[sample]
    path, rng = tmp_path / ("corpus" if is_text else sample), random.Random(sample)
    readings = (
        read_corpus,
        lambda path: read_prediction(path, Corpus(tuple(EXPECTED)), ReadOptions()),
    )
    for _ in range(ROUNDS):
        path.write_bytes(content := damaged(data, rng))
        print(content)
        for read in readings:
            try:
                message = str(tmp_path) if read(path) else ""
            except SlotgaugeError as error:
                message = str(error)
            assert message.startswith(str(tmp_path))
