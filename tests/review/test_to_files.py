"""A correction, from the sheet to the user's own file."""

import pandas as pd
import pytest

from support import called

TEXT = "the New York Times left Oslo\n"
BRAT = "T1\tORG 4 18\tNew York Times\nT2\t{} 4 12\tNew York\n#1\tAnnotatorNotes T2\tsure?\n"
BRAT += "T3\tLOC 24 28\tOslo\nT4\tPER 0 3\tthe\n"
LAYERS = "the\tB-PER\tO\nNew\tB-ORG\tB-{0}\nYork\tI-ORG\tI-{0}\nTimes\tI-ORG\tO\nleft\tO\tO\n"
LAYERS += "Oslo\tB-LOC\tO\n"


@pytest.mark.parametrize("cells", [{"decision": "accept"}, {"correction": "LOC"}])
@pytest.mark.parametrize(
    ("name", "contents", "options"),
    [("a.ann", BRAT, ()), ("a.tsv", LAYERS, ("--columns", "1,2+3"))],
    ids=["brat", "layers"],
)
def test_a_dispute_on_an_inner_span(file, tmp_path, name, contents, options, cells):
    own, other = (file(contents.format(slot), f"{slot}/{name}") for slot in ("PER", "LOC"))
    for path in (own, other) if name == "a.ann" else ():
        path.with_suffix(".txt").write_text(TEXT)
    called("agree", own, other, "--out", sheet := tmp_path / "s.csv", *options)
    rows = pd.read_csv(sheet)
    assert rows[["utterance", "now", "proposed"]].to_numpy().tolist() == [
        [
            "[the](PER) [[New York](PER) Times](ORG) left [Oslo](LOC)",
            "[New York](PER)",
            "[New York](LOC)",
        ]
    ]
    rows.assign(**cells).to_csv(sheet)
    called("review", "apply", own, sheet, "--in-place", *options)
    assert own.read_text() == other.read_text()


@pytest.mark.parametrize("others", [{}, {"seq.out": "O O\nO\n"}], ids=["alone", "beside seq.out"])
@pytest.mark.parametrize("inner", ["", "/train"])
def test_a_seq_folder_whose_tags_are_in_a_file_that_keys_names(file, tmp_path, others, inner):
    for slot in "xy":
        files = {"seq.in": "to Ur\nhi\n", "gold.txt": f"O B-{slot}\nO\n", **others}
        for name, contents in files.items():
            file(contents, f"{slot}{inner}/{name}")
    own, other, keys = tmp_path / "x", tmp_path / "y", ("--keys", "labels=gold.txt")
    called("agree", own, other, "--out", sheet := tmp_path / "s.csv", *keys)
    pd.read_csv(sheet).assign(decision="accept").to_csv(sheet)
    called("review", "apply", own, sheet, "--in-place", *keys)
    assert {path.name: path.read_text() for path in own.rglob("*.*")} == files
