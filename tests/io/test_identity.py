"""Ids, groups, text and origin, and the folds and units that follow from them."""

import json
from dataclasses import replace

import pytest

from samples import SAMPLES, lines
from slotgauge import Origin, SlotgaugeError, Utterance, read_corpus
from slotgauge._io.writing.checked import write
from slotgauge._results import stored_corpus
from slotgauge._stats.units import units_of
from support import called, said


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_reader_gives_an_id_a_text_and_an_origin(file, tmp_path, sample):
    path = file(SAMPLES[sample])
    corpus = read_corpus(path)
    first, second = corpus.utterances
    assert len({first.id, second.id} - {None}) == 2
    assert (first.text.strip(), second.text.strip()) == ("fly to New York", "Oslo please")
    assert [second.text[start:end] for start, end in second.offsets] == ["Oslo", "please"]
    assert second.origin == Origin(str(path), second.line, record=1)

    stored_corpus.save(corpus, tmp_path / "corpus.json")
    stored = stored_corpus.load(tmp_path / "corpus.json").utterances
    assert [(u.id, u.group, u.text, u.origin) for u in stored] == [
        (u.id, u.group, u.text, u.origin) for u in corpus.utterances
    ]


def test_the_text_is_kept_as_written(file):
    [utterance] = read_corpus(file('{"text": " It\'s  5pm!", "label": []}')).utterances
    assert utterance.text == " It's  5pm!"
    assert utterance.offsets == [(1, 3), (3, 4), (4, 5), (7, 10), (10, 11)]
    assert replace(utterance, words=("other", "words")).text == "other words"


def test_a_sentence_knows_its_place_in_its_long_text(file):
    text = "".join(f"Line {n} is here.\n" for n in range(50))
    utterances = read_corpus(file(json.dumps({"id": 7, "text": text, "label": []}))).utterances
    assert [text[u.origin.start :].split("\n")[0] for u in utterances] == [
        u.text for u in utterances
    ]
    assert len({u.id for u in utterances}) == 50
    assert len({u.group for u in utterances} - {None}) == 1


def test_ids_and_group_names_outlast_changes_to_other_rows(file):
    a, b, c = (f"-DOCSTART- O\n\n{word} O\nx B-x\n\nagain O\n{word} O\n\n" for word in "abc")
    before = {(u.id, u.group) for u in read_corpus(file(a + b)).utterances}
    after = {(u.id, u.group) for u in read_corpus(file(c + b + a.replace("B-x", "O"))).utterances}
    assert len(before) == 4
    assert before < after


BLOCKS = ("a O\nb B-x\n\n", "c O\nd O\n\n", "e O\nf O\n\n")
ROWS = [{"tokens": [word], "tags": ["O"]} for word in "ace"]
TURNS = [{"user_utterance": {"tokens": [word]}} for word in "ace"]
GROUPED = {
    "-DOCSTART- before": "-DOCSTART- O\n\n{}{}-DOCSTART- O\n{}".format(*BLOCKS),
    "-DOCSTART- after": "{}{}-DOCSTART- O\n\n{}-DOCSTART- O\n".format(*BLOCKS),
    "newdoc": "# newdoc\n{}{}# newdoc\n{}".format(*BLOCKS),
    "newdoc id": "# newdoc id = x\n# sent_id = 1\n{}{}# newdoc id = y\n\n{}".format(*BLOCKS),
    "MEDLINE": "###MEDLINE:1\n\n{}{}###MEDLINE:2\n\n{}".format(*BLOCKS),
    "a column": "doc_id,sentence_id,word,tag\nx,1,a,O\nx,1,b,O\nx,2,c,O\ny,1,e,O\n",
    "a key": lines(row | {"doc_id": doc} for row, doc in zip(ROWS, (0, 0, 1), strict=True)),
    "dialogues": lines([{"dialogue_id": "x", "turns": TURNS[:2]}, {"turns": TURNS[2:]}]),
}


def grouping(path):
    groups = [utterance.group for utterance in read_corpus(path).utterances]
    return [group and groups.index(group) for group in groups]


@pytest.mark.parametrize("suffix", [".conll", ".jsonl", ".parquet"])
@pytest.mark.parametrize("form", GROUPED)
def test_groups_are_read_and_converted(file, tmp_path, form, suffix):
    called("convert", file(GROUPED[form]), out := tmp_path / f"out{suffix}")
    assert grouping(file(GROUPED[form])) == grouping(out) == [0, 0, 2]


def test_documents_are_written_with_their_usual_mark(file, tmp_path):
    called("convert", file(GROUPED["-DOCSTART- after"]), out := tmp_path / "out.conll")
    assert out.read_text().count("-DOCSTART-") == 2
    assert "#" not in out.read_text()


@pytest.mark.parametrize(
    ("files", "mark", "groups"),
    [
        (1, "-DOCSTART- O\n", 0),
        (2, "# newdoc", 0),
        (2, "# newdoc id = {}", 2),
        (10, "# newdoc", 10),
    ],
)
def test_one_nameless_mark_in_each_of_a_few_files_makes_no_documents(file, files, mark, groups):
    paths = [file(f"{mark.format(n)}\n{''.join(BLOCKS)}", f"{n}.conll") for n in range(files)]
    assert len({utterance.group for utterance in read_corpus(paths).utterances} - {None}) == groups


def test_a_file_of_one_document_is_a_group_beside_a_file_of_several(file):
    paths = [file(GROUPED["newdoc"], "a.conll"), file(f"# newdoc\n{BLOCKS[0]}", "b.conll")]
    assert grouping(paths) == [0, 0, 2, 3]


def test_utterances_in_no_group_stay_in_none(tmp_path):
    groups = ["x", None, "y", "x"]
    write([replace(said("a [b](c)"), group=group) for group in groups], tmp_path / "out.conll")
    assert grouping(tmp_path / "out.conll") == [0, None, 2, 0]


def test_a_format_with_no_place_for_groups_is_refused(file, tmp_path):
    with pytest.raises(SlotgaugeError, match=r"would lose .* --drop-groups"):
        called("convert", file(GROUPED["newdoc"]), tmp_path / "out")
    called("convert", file(GROUPED["newdoc"]), tmp_path / "out", "--drop-groups")
    assert grouping(tmp_path / "out") == [None] * 3


def in_groups(*groups):
    """Each string is a group, and each of its letters an utterance."""
    return [Utterance((letter,), group=str(n)) for n, text in enumerate(groups) for letter in text]


OTHERS = [chr(0x4E00 + n) for n in range(40)]


@pytest.mark.parametrize(
    ("utterances", "kind", "expected"),
    [
        ([said(text) for text in "abAc"], "utterance", [0, 1, 0, 2]),
        (in_groups("aba"), "utterance", [0, 1, 0]),
        (in_groups("ab", "cd"), "group", [0, 0, 1, 1]),
        (in_groups("ab", "cb", "d", *OTHERS), "group", [0, 0, 0, 0, 1]),
        (in_groups("!ab", "!c", "!d"), "group", [0, 1, 1, 0, 2, 0, 3]),
        (in_groups("!ab", "!ab", "!c", "!d"), "group", [0, 1, 1, 0, 1, 1, 0, 2]),
    ],
    ids=[
        "copies",
        "one group",
        "groups",
        "groups that share a text",
        "a greeting in all",
        "and a document twice",
    ],
)
def test_units(utterances, kind, expected):
    units = units_of(utterances)
    assert (units.kind, units.numbers.tolist()[: len(expected)]) == (kind, expected)
