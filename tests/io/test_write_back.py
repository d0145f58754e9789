"""Corrections go back into the user's own files, and change nothing else."""

import json
import random
import subprocess
from collections import Counter
from dataclasses import replace

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from samples import SAMPLES
from slotgauge import Corpus, SlotgaugeError, read_corpus
from slotgauge._io.writing.rewriting import rewrites
from slotgauge._model.spans import spans_of
from slotgauge._review.patch import unified_diff
from slotgauge._review.writing_back import replace_all
from support import called, said
from written_corpora import CORPUS, INTENTS, NAMES, SAVED_AS, as_saved, files_of

FORMATS = files_of(CORPUS)
# In the others, a correction may add an id, keep a synonym or move an example.
WITH_ONE_SPELLING = [
    *("columns", "IOB1, tag first", "BILOU, intent last", "suffixes", "xSID", "table", "rows"),
    *("lists in cells", "tagged lines", "bos-eos", "seq", "token lists", "numbered tags"),
    *("doccano", "Stockmark", "JSON-MIN", "MASSIVE"),
]


def corrected_at_random(utterance, rng, has_intents):
    tags = [rng.choice(NAMES) if rng.random() < 0.4 else tag for tag in utterance.tags]
    changes_intent = has_intents and rng.random() < 0.5
    return replace(
        utterance,
        spans=spans_of(tags),
        intent=rng.choice(INTENTS) if changes_intent else utterance.intent,
    )


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def rewritten(folder, change):
    """Correct the corpus in a folder, and return its files' rewrites and the corrected corpus."""
    corpus = read_corpus(folder)
    fixed = Corpus(tuple(change(utterance) for utterance in corpus.utterances))
    return rewrites({"path": str(folder)}, corpus, fixed), fixed


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("format", FORMATS)
def test_random_corrections(file, tmp_path, monkeypatch, format, saved):
    folder, rng = tmp_path / "my data", random.Random(f"{format} {saved}")
    monkeypatch.chdir(tmp_path)
    for trial in range(8):
        for name, content in as_saved(FORMATS[format], saved).items():
            file(content, f"my data/{name}")
        original, before = read_corpus(folder).utterances, contents(folder)
        assert sorted(map(str, original)) == sorted(map(str, CORPUS))
        assert rewritten(folder, lambda utterance: utterance)[0] == []

        chosen = rng.sample(original, rng.randint(1, 3))
        found, fixed = rewritten(
            folder,
            lambda u, chosen=chosen: (
                corrected_at_random(u, rng, format != "brat") if u in chosen else u
            ),
        )
        if trial == 0 and found and format != "Parquet":
            subprocess.run(
                ["git", "apply", "--whitespace=nowarn"], input=unified_diff(found), check=True
            )
            assert all(one.file.path.read_bytes() == one.contents for one in found)
        else:
            replace_all(found)
        assert set(read_corpus(folder).utterances) == set(fixed.utterances)
        changed = [old for old, new in zip(original, fixed.utterances, strict=True) if old != new]
        if format == "Parquet":
            old, new = (
                pq.read_table(pa.BufferReader(files["a.parquet"]))
                for files in (before, contents(folder))
            )
            assert new.schema.equals(old.schema, check_metadata=True)
        elif format in WITH_ONE_SPELLING:
            assert contents(folder) == as_saved(files_of(fixed.utterances)[format], saved)
        else:
            lost = lines_in(before) - lines_in(contents(folder))
            assert lost <= lines_in(as_saved(files_of(changed)[format], saved))


def lines_in(files):
    """An item of JSON gains a comma when another follows it, and a last line its end."""
    lines = (line for data in files.values() for line in data.decode("utf-8-sig").split("\n"))
    return Counter(filter(None, (line.rstrip(",\r") for line in lines)))


def after(file, content, name, change):
    [rewrite], _ = rewritten(file(content, f"in/{name}").parent, change)
    return rewrite.contents.decode()


def renamed(utterance):
    return replace(
        utterance,
        spans=tuple(s._replace(slot="town") if s.slot == "city" else s for s in utterance.spans),
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.yml",
            "nlu:\n- intent: a  # mine\n  examples: |\n    - [NY](city:New York)  [5](n) "
            '[LA]{"entity": "city", "value": "x"}\n',
        ),
        ("a.jsonl", '{ "label" : [ [0,2,"city"] ,[3,4,"n"] ], "text":"\\u004eY 5", "x": 1.50 }\n'),
        ("a.conll", "the_City  x   B-n\r\nB-City   x   B-city  \r\nO x O\r\n"),
    ],
)
def test_a_new_name_changes_only_the_name(file, name, content):
    assert after(file, content, name, renamed) == content.replace("city", "town")


def test_a_new_intent_opens_a_block_of_its_own(file):
    head, tail = "nlu:\n- intent: a\n  examples: |\n", "\n- synonym: x\n  examples: |\n    - y\n"
    moved = after(
        file,
        f"{head}    - one\n    - two\n{tail}",
        "a.yml",
        lambda u: replace(u, intent="b") if u.text == "one" else u,
    )
    assert moved == f"{head}    - two\n- intent: b\n  examples: |\n    - one\n{tail}"


def test_a_sentence_of_a_long_text(file):
    text = "".join(f"Line {n} is here. " for n in range(50))
    record = json.dumps({"text": text, "label": []})
    line_7 = said("Line [7](n) is here .")
    new = after(file, record, "a.jsonl", lambda u: line_7 if u.words == line_7.words else u)
    assert json.loads(new)["label"] == [[text.index("7"), text.index("7") + 1, "n"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLES["snips"], r"cannot be written back into this format \(snips\)"),
        (SAMPLES["webanno"], "cannot be written back"),
        (
            '{"text": "a b", "entities": [{"id": 1, "start_offset": 0, '
            '"end_offset": 1, "label": "x"}],'
            ' "relations": [{"from_id": 1, "to_id": 1}]}',
            "a relation refers",
        ),
    ],
)
def test_what_cannot_be_written_back_is_refused(file, content, cause):
    with pytest.raises(SlotgaugeError, match=f"{cause}.* --out"):
        after(file, content, "a", lambda utterance: replace(utterance, spans=()))


def test_from_a_sheet_to_a_patch_and_to_the_files(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    path = project.folder / "data/demo/flights.test.conll"
    original = path.read_text()
    called("review", "export", "results", "--out", "s.xlsx", "--top", 20)
    book = openpyxl.load_workbook("s.xlsx")
    assert book.active["L1"].value == "new intent"
    first, second, *_ = (cell.row for cell in book.active["G"][1:] if cell.value != "copies differ")
    book.active[f"E{first}"], book.active[f"L{second}"] = "accept", "complain"
    book.save("s.xlsx")
    allow = "--allow-new-labels"

    assert "2 utterances" in called(
        "review", "apply", "results", "s.xlsx", "--patch", "fix.patch", allow
    )
    assert path.read_text() == original
    subprocess.run(["git", "apply", "fix.patch"], check=True)
    patched = path.read_text()
    assert patched.count("# intent = complain") == 1
    assert "nothing was written" in called("review", "apply", "results", "--in-place")

    path.write_text(original)
    monkeypatch.chdir("data")
    called("review", "apply", "../results", "../s.xlsx", "--in-place", allow)
    assert path.read_text() == patched
