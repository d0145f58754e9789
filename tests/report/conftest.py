from dataclasses import replace

import pytest

from slotgauge import read_corpus
from stages import audit
from support import DEMO, said


@pytest.fixture(scope="session")
def flights(tmp_path_factory):
    """An audit of the demo by `boost` and `crf`, made without Snakemake. Tests only read it."""
    utterances = [
        replace(utterance, split=split)
        for split in ("train", "test")
        for utterance in read_corpus(DEMO / f"flights.{split}.conll").utterances[:200]
    ]
    return audit(utterances, ["boost", "crf"], tmp_path_factory.mktemp("flights"))


@pytest.fixture(scope="session")
def nested(tmp_path_factory):
    """Each split has 30 cities alone, and 10 inside the name of a zoo."""
    texts = ["fly to [Oslo](city) now"] * 30 + ["see [[Lima](city) Zoo](place) today"] * 10
    utterances = [
        said(f"{text} {split}{number}", split=split)
        for split in ("train", "test")
        for number, text in enumerate(texts)
    ]
    return audit(utterances, ["crf"], tmp_path_factory.mktemp("nested"))
