"""The tables, the figures and the card that go into other documents."""

import json
import logging
import os
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from html import unescape
from re import findall
from types import SimpleNamespace

import pandas as pd
import pytest
from huggingface_hub import DatasetCard
from markdown_it import MarkdownIt
from matplotlib import rc_context
from matplotlib.figure import Figure

from slotgauge import read_corpus
from slotgauge._io.catalog.listing import catalog
from slotgauge._measures.verdict.figures import tables_of
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.spans import Span
from slotgauge._report.markup import latex, markdown
from slotgauge._report.paper.card import Audited, card
from slotgauge._report.paper.files import paper_files
from slotgauge._report.paper.scores import baselines
from slotgauge._report.paper.statistics import sizes, statistics
from slotgauge._report.paper.table import as_latex, stacked
from slotgauge._report.pdf import as_pdf
from slotgauge._report.verdict import in_words
from slotgauge._report.wording import Nouns
from slotgauge._results.tables import TABLES
from slotgauge._results.tsv import read_tsv, write_tsv
from support import said

pytestmark = pytest.mark.slow
needs_tex = pytest.mark.skipif(
    not os.environ.get("CI") and not all(map(shutil.which, ["lualatex", "pdftotext"])),
    reason="needs the TeX, the fonts and the poppler that .ci/run installs",
)
ENTITIES = Nouns("sentence", "entity", "entity type", "entities")
MARKS = [r"[\x]{%}", "&$#<>|*", 'a--b"', r"\input{x}", "<b>x</b>", "**x**", "größe"]


def rows_in(tex):
    lines = [line for line in tex.splitlines() if line.endswith(r" \\")]
    return [line.removeprefix(r"\quad ").removesuffix(r" \\").split(" & ") for line in lines]


def counts_of(corpus, most_labels=None):
    table = statistics(sizes(corpus), ENTITIES, most_labels)
    _, *rows = rows_in(as_latex(table))
    return {
        name.replace("\\", ""): [int(count.replace(",", "")) for count in counts]
        for name, *counts in rows
    }


def with_labels(labels):
    return Corpus(tuple(Utterance(("a",), (Span(0, 1, label),)) for label in labels))


def every_table(results):
    return {name: results.table(name) for name in TABLES}


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")


def compiled(folder, tables, engine="pdflatex", preamble=""):
    """Use each table as its first lines advise, and return the log and the pages' text."""
    floats = ""
    for number, table in enumerate(tables):
        (folder / f"t{number}.tex").write_text(table)
        floats += table.splitlines()[1].removeprefix("% ").replace("FILE", f"t{number}")
    start = rf"\documentclass[twocolumn]{{article}}\usepackage{{booktabs}}{preamble}"
    (folder / "main.tex").write_text(rf"{start}\begin{{document}}{floats}\end{{document}}")
    done = run(engine, "-interaction=nonstopmode", "-halt-on-error", "main.tex", cwd=folder)
    pages = "" if done.returncode else run("pdftotext", folder / "main.pdf", "-").stdout
    return done.stdout, pages


def test_the_statistics_of_a_corpus_counted_by_hand():
    nested = said("see [[Lima](city) Zoo](place) today", split="train", intent="visit")
    plain = said("see [Oslo](city)", split="train", intent="fly")
    nested, plain = replace(nested, group="a"), replace(plain, group="b")
    gapped = Utterance(("x", "y", "z"), (Span(0, 3, "place", [(1, 2)]),), split="test", group="b")
    corpus = Corpus((nested, plain, replace(plain, split="test"), gapped))
    assert counts_of(corpus) == {
        "Documents": [2, 1, 2],
        "Sentences": [2, 2, 4],
        "Words": [6, 5, 11],
        "Different words": [5, 5, 8],
        "Entity types": [2, 2, 2],
        "Entities": [3, 2, 5],
        "city": [2, 1, 3],
        "place": [1, 1, 2],
        "Nested entities": [1, 0, 1],
        "With a gap": [0, 1, 1],
        "Intents": [2, 1, 2],
        "With an intent": [2, 1, 3],
        "fly": [1, 1, 2],
        "visit": [1, 0, 1],
    }
    caption = statistics(sizes(corpus), ENTITIES).caption
    assert "Some documents are in more than one split." in caption


def test_the_rarest_labels_are_summed_where_all_would_not_fit():
    counts = counts_of(with_labels("aaaabbbccd"), most_labels=3)
    assert list(counts.items())[-3:] == [("a", [4]), ("b", [3]), ("(2 others)", [3])]


def test_the_statistics_of_genia_are_those_of_its_files(shared):
    folder, counts = shared / "nested/genia", counts_of(read_corpus(shared / "nested/genia"))
    for column, split in enumerate(("dev", "test")):
        lines = next(folder.glob(f"*{split}*")).read_text().splitlines()
        records = list(map(json.loads, lines))
        types = Counter(one["entity_type"] for row in records for one in row["entity_mentions"])
        assert counts["Sentences"][column] == len(records)
        assert counts["Words"][column] == sum(len(row["tokens"]) for row in records)
        assert {name: counts[name][column] for name in types} == types
    assert counts["Entities"] == [4714, 5119, 9833]
    assert counts["Nested entities"] == [444, 603, 1047]


def test_the_documents_of_scierc_are_as_its_authors_divide_them(shared):
    counts = counts_of(read_corpus(shared / "corpora/scierc"))
    assert counts["Documents"] == [350, 50, 100, 500]
    assert counts["Sentences"] == [1861, 275, 551, 2687]


def test_documents_that_are_numbered_anew_in_each_split_are_all_counted():
    utterances = tuple(
        Utterance((split, str(n)), split=split, id=f"batch-{n}-1", group=f"batch-{n}")
        for split, documents in (("train", 3), ("test", 2))
        for n in range(documents)
    )
    assert counts_of(Corpus(utterances))["Documents"] == [3, 2, 5]


def test_the_baselines_and_the_slots_have_the_audits_figures(flights):
    def rows(name):
        return rows_in((flights.folder / f"paper/{name}.tex").read_text())

    header, best, other = rows("baselines")
    one = flights.table("tagging").sort_values("f1").iloc[-1]
    assert header == ["Slot values", "P", "R", "F1", r"95\% CI"]
    assert best[:3] == [one.model, f"{one.precision:.1f}", f"{one.recall:.1f}"]
    assert best[3:] == [rf"\textbf{{{one.f1:.1f}}}", f"({one.f1_low:.1f}, {one.f1_high:.1f})"]
    assert ("dagger" in other[3]) == flights.table("comparisons").significant.item()
    header, *slots = rows("slots")
    assert header == ["Slot", "Spans", "P", "R", "F1"]
    assert sum(int(row[1]) for row in slots) == flights.words().reference.str.startswith("B").sum()


def test_only_a_significant_gap_to_the_best_has_a_dagger(flights):
    rows = dict(tables_of(every_table(flights), "c"))
    scores = rows["tagging"].iloc[[0] * 4]
    rows["tagging"] = scores.assign(model=list("dcba"), f1=[60, 70, 80, 90], runs=[1, 1, 1, 3])
    pairs = ["ab", "ac", "ad", "bc", "bd", "cd"]
    rows["comparisons"] = pd.DataFrame(map(tuple, pairs), columns=["model", "other"]).assign(
        significant=[False, False, True, True, True, False]
    )
    table = baselines(rows, Nouns(), ignored=["MISC"])
    assert [(row[0], row[3]) for row in rows_in(as_latex(table))[1:]] == [
        ("a (3 runs)", r"\textbf{90.0}"),
        ("b", "80.0"),
        ("c", "70.0"),
        ("d", r"60.0\rlap{$^\dagger$}"),
    ]
    assert "Spans labelled MISC are not scored." in table.caption


def test_accuracy_in_scope_has_the_marks_of_its_own_tests(flights):
    rows, systems = dict(tables_of(every_table(flights), "c")), {"model": ["a", "b"], "runs": 1}
    rows["tagging"] = rows["tagging"].iloc[:0]
    rows["intents"] = pd.DataFrame(systems).assign(
        macro_f1=50, accuracy=[80, 60], accuracy_low=1, accuracy_high=99
    )
    before = {f"accuracy_before_rejection{end}": [85, 86] for end in ("", "_low", "_high")}
    rows["rejection"] = pd.DataFrame({"model": ["a", "b"], "out_of_scope_recall": 70, **before})
    rows["intent_comparisons"] = pd.DataFrame([{"model": "a", "other": "b", "significant": True}])
    rows["rejection_comparisons"] = pd.DataFrame(
        {"compared": ["in scope", "at equal rejection"], "significant": [False, True]}
    ).assign(model="b", other="a")
    assert [row[:4] for row in rows_in(as_latex(baselines(rows, Nouns(), ())))] == [
        ["Intents", "OOS", "Macro", "Acc."],
        ["a", "70.0", "50.0", r"\textbf{80.0}"],
        ["b", "70.0", "50.0", r"60.0\rlap{$^\dagger$}"],
        ["In scope", "", "", "Acc."],
        ["b", "", "", r"\textbf{86.0}"],
        ["a", "", "", "85.0"],
    ]


def test_a_caption_names_the_corpus_of_a_sentence_that_is_not_true_of_all(nested):
    corpora = {"zoos": nested.corpus(), "flat": with_labels("ab")}
    table = stacked({name: statistics(sizes(one), ENTITIES) for name, one in corpora.items()})
    assert table.caption[0] == "Counts by split and by label."
    assert table.caption[-2].endswith("also count under their label (zoos).")
    assert table.caption[-1].endswith("on the whole corpus (flat).")


@needs_tex
def test_the_tables_compile_fit_a_column_and_keep_labels_as_text(flights, nested, tmp_path):
    files = [file for one in (flights, nested) for file in one.folder.glob("paper/*.tex")]
    corpora = {"50% & co": with_labels(MARKS), "zoos": nested.corpus()}
    two = stacked({name: statistics(sizes(one), ENTITIES) for name, one in corpora.items()})
    log, pages = compiled(tmp_path, [*(file.read_text() for file in files), as_latex(two)])
    assert len(files) == 6
    assert not findall("Overfull|too large|\n!.*", log)
    assert "significantly below" in " ".join(pages.split())
    assert [text for text in ["50% & co", *MARKS[:-1]] if text not in pages] == []


@needs_tex
def test_a_table_of_many_long_labels_fits_a_column_and_a_page(tmp_path):
    labels = [f"a_label_with_a_name_that_is_much_too_long_for_a_column_{n}" for n in range(80)]
    tables = [as_latex(statistics(sizes(with_labels(labels)), ENTITIES, most_labels=31))]
    assert "Overfull" in compiled(tmp_path, tables)[0]
    log, pages = compiled(tmp_path, tables, preamble=r"\usepackage{graphicx}")
    assert not findall("Overfull|too large", log)
    assert "(50 others)" in pages


def for_a_paper(results, times):
    """Return the files of an audit that has this corpus under several names."""
    names, rows = [f"c{number}" for number in range(times)], every_table(results)
    rows = {key: pd.concat([one.assign(corpus=n) for n in names]) for key, one in rows.items()}
    several = SimpleNamespace(
        corpus=lambda name: results.corpus(),
        manifest={"settings": {"corpora": {name: {"path": "-"} for name in names}}},
    )
    verdict = in_words(every_table(results), [])[1]["c"]
    return paper_files(several, rows, dict.fromkeys(names, verdict))


def test_the_statistics_of_four_corpora_have_a_row_for_each(nested):
    header, *rows = rows_in(for_a_paper(nested, 4)["paper/statistics.tex"])
    assert header == ["Corpus", "Train", "Test", "All", "Words", "Types", "Spans", "Nested"]
    assert rows == [[f"c{n}", "40", "40", "80", "400", "2", "100", "20"] for n in range(4)]


@needs_tex
def test_the_tables_of_many_corpora_fit_a_page(nested, tmp_path):
    files = [for_a_paper(nested, times) for times in (3, 16)]
    tables = [text for one in files for name, text in one.items() if name.endswith(".tex")]
    assert "too large" in compiled(tmp_path, tables)[0]
    log, pages = compiled(tmp_path, tables, preamble=r"\usepackage{graphicx}")
    assert not findall("Overfull|too large", log)
    assert pages.split().count("c15") == 3


@needs_tex
def test_another_script_is_typeset_or_is_an_error(tmp_path):
    tables = [as_latex(statistics(sizes(with_labels(["地名", "город"])), ENTITIES))]
    font = r"\usepackage{fontspec}\setmainfont{WenQuanYi Micro Hei}"
    log, pages = compiled(tmp_path, tables, "lualatex", font)
    assert {"地名", "город"} <= set(pages.split()), log
    log, pages = compiled(tmp_path, tables, "lualatex")
    assert "Missing character" in log
    assert not pages


def text_of_a_figure(labels, folder):
    with rc_context({"font.sans-serif": ["DejaVu Sans"]}):
        figure = Figure()
        figure.add_subplot().set_yticks(range(len(labels)), labels)
        (folder / "figure.pdf").write_bytes(as_pdf(figure))
    fonts = run("pdffonts", folder / "figure.pdf")
    assert "LastResort" not in fonts.stdout
    assert fonts.stderr == ""  # where poppler tells of a font that is embedded as another kind
    return set(run("pdftotext", folder / "figure.pdf", "-").stdout.split())


@needs_tex
def test_a_figure_has_fonts_for_its_labels(tmp_path):
    labels = {"地名", "เวลา", "город", "city"}
    assert labels <= text_of_a_figure(sorted(labels), tmp_path)


@needs_tex
def test_a_letter_that_no_font_has_is_written_as_its_number(tmp_path, caplog):
    with caplog.at_level(logging.INFO, "slotgauge"):
        assert "a<U+0378>" in text_of_a_figure(["a\u0378"], tmp_path)
    assert "Install a font" in caplog.text


def test_the_card_has_the_hubs_header_and_the_verdicts_answers(flights):
    parsed = DatasetCard.load(flights.folder / "paper/card.md")
    assert parsed.data.to_dict() == {
        "pretty_name": "c",
        "task_categories": ["token-classification", "text-classification"],
        "task_ids": ["intent-classification"],
        "tags": ["slot-filling"],
        "size_categories": ["n<1K"],
    }
    verdict = " ".join((flights.folder / "verdict.txt").read_text().split())
    assert parsed.text.strip().splitlines()[2] in verdict
    assert parsed.text.count("?**") == 4
    assert "of the plan" not in parsed.text


def test_the_card_of_an_ner_corpus_speaks_of_entities(nested):
    tables = every_table(nested)
    tables["corpora"]["kind"] = "NER"
    text = paper_files(nested, tables, in_words(tables, [])[1])["paper/card.md"]
    assert DatasetCard(text).data.task_ids == ["named-entity-recognition"]
    assert "| Entities | 50 | 50 | 100 |" in text
    assert "| Nested entities | 10 | 10 | 20 |" in text
    assert not findall(r"(?i)\bslots?\b|utterance", text)


def test_the_card_of_a_copy_of_a_public_corpus_has_its_credit(nested):
    tables = every_table(nested)
    verdicts = in_words(tables, [])[1]
    tables["corpora"]["copy_of"] = "tweebank"
    parsed = DatasetCard(paper_files(nested, tables, verdicts)["paper/card.md"])
    assert parsed.data.language == ["en"]
    assert "Jiang" in parsed.text


@pytest.mark.parametrize("name", ["no", "# a: b #", "1. 地名", "- x\n---\nlicense: mit", "<i>*x*"])
def test_names_stay_text_in_the_card(nested, name):
    verdict = in_words(every_table(nested), [])[1]["c"]._replace(opening=f"{name} is hard.")
    by_split = sizes(with_labels([*MARKS, "ชื่อ"]))
    table = statistics(by_split, ENTITIES)
    published = catalog()["hinglish-top"]
    parsed = DatasetCard(
        card([Audited(name, "NER", by_split["all"], published, verdict, *[table] * 2)])
    )
    on_a_line = name.replace("\n", " ")
    assert (parsed.data.pretty_name, parsed.data.license) == (on_a_line, None)
    assert parsed.data.language == ["en", "hi"]
    page = MarkdownIt().enable("table").render(parsed.text)
    texts = {unescape(text).strip() for text in findall("<(?:td|p|h2)>([^<]*)</", page)}
    assert {*MARKS, "ชื่อ", f"Audit of {on_a_line}", f"{on_a_line} is hard."} <= texts


def test_the_card_and_the_slots_of_a_nested_corpus_count_every_span(nested):
    text = (nested.folder / "paper/card.md").read_text()
    assert "| Nested spans | 10 | 10 | 20 |" in text
    assert DatasetCard(text).data.get("tags") is None
    assert "flat view, which leaves out 10 of the test set's 50 spans" in text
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
