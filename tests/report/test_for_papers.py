"""The tables and the summary that go into other documents."""

import shutil
import subprocess

import pandas as pd
import pytest

from slotgauge._report.markup import latex, markdown
from slotgauge._results.tsv import read_tsv, write_tsv

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def results(flights):
    return flights


def test_a_papers_tables_are_narrow_and_have_the_audits_figures(results):
    def rows(name):
        lines = (results.folder / f"paper/{name}.tex").read_text().splitlines()
        return [line.removesuffix(r" \\").split(" & ") for line in lines if "&" in line]

    size, crf = results.table("corpora").iloc[0], results.table("tagging").iloc[1]
    assert rows("statistics")[0] == ["Train", "Dev", "Test", "Vocabulary", "Labels", "Intents"]
    assert rows("statistics")[1][:3] == [str(size.train), "0", "200"]
    assert ["crf", f"{crf.f1:.1f} ({crf.f1_low:.1f} to {crf.f1_high:.1f})"] in rows("baselines")
    header, *slots = rows("slots")
    assert header == ["Slot", "Spans", "Precision", "Recall", "F1"]
    assert sum(int(row[1]) for row in slots) == results.words().reference.str.startswith("B").sum()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, with booktabs")
def test_they_compile_and_fit_a_column(results, tmp_path):
    shutil.copytree(results.folder / "paper", tmp_path, dirs_exist_ok=True)
    (tmp_path / "odd.tex").write_text(latex(pd.DataFrame({"slot": [r"[\x]{%}_&$#~^<>|*`"]}), ""))
    inputs = "".join(rf"\noindent\input{{{file.name}}}\par" for file in tmp_path.glob("*.tex"))
    start = r"\documentclass[twocolumn]{article}\usepackage{booktabs}\begin{document}\small"
    command = ["pdflatex", "-halt-on-error", start + inputs + r"\end{document}"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "Overfull" not in log


def test_the_card_has_the_verdicts_conclusion_and_answers(results):
    card, verdict = ((results.folder / f).read_text() for f in ("paper/card.md", "verdict.txt"))
    assert card.splitlines()[2] in " ".join(verdict.split())
    assert card.count("?**") == 4


def test_the_card_and_the_slots_of_a_nested_corpus_count_every_span(nested):
    card = (nested.folder / "paper/card.md").read_text()
    assert "flat view, which leaves out 10 of the test set's 50 spans" in card
    assert "city & 40 & 100.0 & 75.0" in (nested.folder / "paper/slots.tex").read_text()


def test_text_stays_text_in_markdown_latex_and_a_spreadsheet(tmp_path):
    table = pd.DataFrame({"slot": ["a_b|<c>", r"[\x]{%}", "=1+1", "'=2", "@at", "NA"], "f1": 1.26})
    assert markdown(table).splitlines()[2:4] == [r"| a_b\|\<c\> | 1.3 |", r"| \[\\x\]{%} | 1.3 |"]
    assert latex(table, "").splitlines()[5:7] == [
        r"a\_b\textbar{}\textless{}c\textgreater{} & 1.3 \\",
        r"{[}\textbackslash{}x{]}\{\%\} & 1.3 \\",
    ]
    assert r"a-{}-{}-b\textasciigrave{}'{}' \\" in latex(pd.DataFrame({"slot": ["a---b`''"]}), "")
    write_tsv(table, tmp_path / "t.tsv", ["slot"])
    assert (tmp_path / "t.tsv").read_text().split()[6:11:2] == ["'=1+1", "''=2", "@at"]
    assert read_tsv(tmp_path / "t.tsv", ["slot"]).equals(table)
