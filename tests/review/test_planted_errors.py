"""From planted errors, through the sheet, to the clean corpus."""

from dataclasses import replace

import pytest

from sheets import edit
from slotgauge import Results, SlotgaugeError, read_corpus
from slotgauge._io.writing.checked import write
from support import DEMO, Project, called, table

# A word is added, or each planted error would simply differ from its copy in training.
DIFFERENT = {u.words: u for u in read_corpus(DEMO / "flights.train.conll").utterances}.values()
CLEAN = [replace(u, words=(*u.words, "thanks")) for u in DIFFERENT if len(u.words) > 3][:120]
PLANTED = {
    "wrong slot": lambda first: [first._replace(slot="day")],
    "wrong boundary": lambda first: [first._replace(start=first.start - 1)],
    "missing span": lambda first: [],
    "spurious span": lambda first: [first._replace(start=0, end=1), first],
}


@pytest.mark.workflow
def test_planted_errors_are_found_reviewed_and_corrected(audited, tmp_path, monkeypatch):
    project, noisy, kinds = Project(tmp_path / "p", like=audited), list(CLEAN), {}
    plantable = [
        n for n, u in enumerate(CLEAN) if u.spans[0].start > 1 and u.spans[0].slot != "day"
    ]
    for number, kind in zip(plantable[::7], [*PLANTED] * 2, strict=False):
        first, *rest = CLEAN[number].spans
        noisy[number], kinds[number] = (
            replace(CLEAN[number], spans=(*PLANTED[kind](first), *rest)),
            kind,
        )
    write(noisy, source := project.folder / "noisy.conll")
    write(list(DIFFERENT), project.folder / "train.conll")  # its conflicts would come first
    project.config["corpora"]["flights"] = {"train": "train.conll", "test": "noisy.conll"}
    project.run("--omit-from", "page")
    top = Results(project.folder / "results").suspects().head(8)
    assert dict(zip(top.utterance, top.reason, strict=True)) == kinds

    def decide(rows):
        for row in rows:
            number = int(row["key"].split(":")[3])
            row["decision"] = "reject" if row["rank"] > 8 else "Accept"
            if row["rank"] <= 2:
                row["decision"], row["correction"] = "correct", str(CLEAN[number])

    monkeypatch.chdir(project.folder)
    exporting = ("review", "export", "results", "--out", "s.xlsx", "--top", 20)
    applying, before = ("review", "apply", "results", "s.xlsx", "--out", "new"), source.read_bytes()
    called(*exporting)
    edit(project.folder / "s.xlsx", decide)
    with pytest.raises(SlotgaugeError, match="already there"):
        called(*exporting)
    printed = called(*applying)

    new = project.folder / "new"
    assert list(read_corpus(new / "test.conll").utterances) == CLEAN
    assert source.read_bytes() == before
    assert table(new / "changes.tsv").utterance.tolist() == sorted(kinds)
    assert table(new / "before_after.tsv").set_index("measure").change["F1 of crf"] > 0
    assert "Corrected 8 utterances" in printed
    assert not list((new / "audit/logs").glob("*/*/seed*/test*")), "no tagger was trained"

    with pytest.raises(SlotgaugeError, match="already there"):
        called(*applying)
    (new / "before_after.tsv").unlink()  # as if it had been interrupted
    written = (new / "test.conll").read_text()
    (new / "test.conll").write_text(f"# my note\n{written}")
    with pytest.raises(SlotgaugeError, match=r"test\.conll has changed"):
        called(*applying)
    (new / "test.conll").write_text(written)
    assert "Corrected 8 utterances" in called(*applying)
