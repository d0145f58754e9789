import tempfile
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from seqeval.scheme import BILOU, IOB1, IOB2, IOBES, Entities

from slotgauge import Corpus, SlotgaugeError, Utterance, read_corpus
from slotgauge._corpus import store
from slotgauge._corpus.model import spans_of
from slotgauge._corpus.schemes import SCHEMES, encode
from slotgauge._corpus.tasks import audit_tasks
from slotgauge._corpus.writing import WRITERS, write
from support import said

WORD = st.sampled_from(["a", "#", "#x", "null", "NA", '"', "I", "007", "=1", "東", "[", "a,b"])
TAG = st.sampled_from(["O", "B-city", "I-city", "B-to-city", "I-to-city", "B-名", "I-名"])
UTTERANCE = st.lists(st.tuples(WORD, TAG), min_size=1, max_size=6).map(
    lambda pairs: Utterance(
        ("go", *(word for word, _ in pairs)), spans_of(["O", *(tag for _, tag in pairs)]), "ask it"
    )
)
UTTERANCES = st.lists(UTTERANCE, min_size=1, max_size=5)


def has_touching_spans(utterance):
    return any(
        a.end == b.start and a.slot == b.slot for a in utterance.spans for b in utterance.spans
    )


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("format", WRITERS)
@settings(max_examples=15)
@given(utterances=UTTERANCES)
def test_what_is_written_is_read_back(format, scheme, utterances):
    assume(scheme != "bare" or not any(map(has_touching_spans, utterances)))
    with tempfile.TemporaryDirectory() as folder:
        write(utterances, Path(folder, "out"), format, scheme)
        corpus = read_corpus(Path(folder, "out"))
    assert (list(corpus.utterances), corpus.repairs) == (utterances, ())


@pytest.mark.parametrize(("scheme", "peer"), [("iob2", IOB2), ("bioes", IOBES), ("bilou", BILOU)])
@given(utterance=UTTERANCE)
def test_seqeval_reads_the_tags_that_are_written(scheme, peer, utterance):
    [entities] = Entities([encode(utterance, scheme)], peer).entities
    assert [(e.start, e.end, e.tag) for e in entities] == list(utterance.spans)


def test_iob1_uses_b_only_between_touching_spans():
    tags = encode(said("[a](x) [b c](x) [d](y)"), "iob1")
    assert tags == ["I-x", "B-x", "I-x", "I-y"]
    assert len(Entities([tags], IOB1).entities[0]) == 3


@pytest.mark.parametrize(
    ("utterance", "format", "scheme"),
    [(said("go [a](x) [b](x)"), "columns", "bare"), (Utterance(("New York", "x")), "seq", "iob2")],
)
def test_a_conversion_that_would_lose_something_is_refused(tmp_path, utterance, format, scheme):
    with pytest.raises(SlotgaugeError):
        write([utterance], tmp_path / "out", format, scheme)
    assert not list(tmp_path.iterdir())


def test_a_stored_corpus_of_version_1_opens(file):
    stored = """{"version": 1, "format": "columns", "repairs": [["empty word", "a", 3, ""]],
        "utterances": [[["to", "Oslo"], [[1, 2, "city"]], "fly", "test", 7]]}"""
    corpus = store.load(file(stored))
    assert corpus.utterances == (said("to [Oslo](city)", "fly", "test"),)
    assert (corpus.utterances[0].line, corpus.repairs[0].line) == (7, 3)


@given(st.lists(st.sampled_from("abcdefgABC"), min_size=1, max_size=40))
def test_cross_validation_tests_each_utterance_once_and_never_trains_on_its_copy(words):
    tasks = audit_tasks(Corpus(tuple(map(said, words)))).values()
    assert sorted(index for task in tasks for index in task.test) == list(range(len(words)))
    for task in tasks:
        assert len(task.train) + len(task.test) == len(words)
        assert not {words[i].lower() for i in task.train} & {words[i].lower() for i in task.test}
