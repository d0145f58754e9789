"""Rewrite the table in docs/reproduction.md from a run of the paper's corpora.

python benchmarks/reproduction.py [RESULTS]
"""

import re
import sys
from pathlib import Path

import pandas as pd

from slotgauge import Results
from slotgauge._report.markup import markdown

PAGE = Path(__file__).parent.parent / "docs/reproduction.md"
CORPORA = ("m2m", "atis", "snips", "snips70", "media")
# Tables 2 to 6 of Béchet and Raymond 2019.
PAPER = {
    "vocabulary": (900, 1117, 14354, 4751, 2445),
    "slots": (12, 84, 39, 39, 70),
    "F1 of boost": (92.6, 94.2, 87.2, 78.1, 70.6),
    "F1 of mlp": (93.1, 93.2, 85.7, 75.9, 82.3),
    "F1 of crf": (91.7, 92.4, 94.0, 87.9, 85.7),
    "F1 of bigru-crf": (92.5, 93.9, 91.8, 74.1, 85.6),
    "share of AC": (83.2, 88.3, 81.2, 61.1, 69.6),
    "share of NC": (4.6, 8.2, 16.9, 34.9, 22.0),
    "share of AE": (10.2, 2.3, 0.9, 0.9, 4.8),
    "share of NE": (2.0, 1.2, 1.1, 3.4, 3.6),
    "F1 of predicting AC": (99.8, 98.6, 95.4, 92.5, 89.1),
    "F1 of predicting NC": (71.0, 60.8, 49.9, 64.6, 45.5),
    "F1 of predicting AE": (89.7, 55.1, 22.2, 0.0, 27.5),
    "F1 of predicting NE": (71.2, 45.9, 12.8, 32.7, 18.0),
    "I1": (16.8, 11.7, 18.8, 38.9, 30.4),
    "I2": (0.9, 3.0, 8.9, 13.6, 20.5),
}


def figures(results: Results, corpus: str) -> dict[str, str]:
    def rows(table):
        return results.table(table).query("corpus == @corpus", local_dict={"corpus": corpus})

    [size], [row] = rows("corpora").to_dict("records"), rows("indicators").to_dict("records")
    values = {
        **{f"F1 of {r.model}": r.f1 for r in rows("tagging").itertuples()},
        **{f"share of {r.cluster}": r.share for r in rows("clusters").itertuples()},
        **{
            f"F1 of predicting {r.cluster}": r.f1
            for r in rows("predictability").head(4).itertuples()
        },
    }
    ours = {key: str(size[key]) for key in ("vocabulary", "slots")}
    ours |= {name: f"{value:.1f}" for name, value in values.items()}
    for name in ("i1", "i2"):
        ours[name.upper()] = f"{row[name]:.1f}"
        ours[f"95% interval of {name.upper()}"] = (
            f"{row[f'{name}_low']:.1f} to {row[f'{name}_high']:.1f}"
        )
    ours["I2, whole utterances in a fold"] = f"{row['i2_grouped']:.1f}"
    ours["error of always answering AC"] = f"{row['i2_always_ac']:.1f}"
    return {
        name: f"{value} ({PAPER[name][CORPORA.index(corpus)]})" if name in PAPER else value
        for name, value in ours.items()
    }


if __name__ == "__main__":
    results = Results(sys.argv[1] if len(sys.argv) > 1 else "results")
    if results.manifest["settings"]["preset"] != "paper":
        sys.exit("These results are not from the paper preset.")
    audited = [corpus for corpus in CORPORA if corpus in results.manifest["settings"]["corpora"]]
    table = pd.DataFrame({corpus: figures(results, corpus) for corpus in audited})
    text = markdown(table.rename_axis("ours (paper)").reset_index())
    pattern = r"(?s)(?<=<!-- generated -->\n).*(?=<!-- end -->)"
    PAGE.write_text(re.sub(pattern, lambda _: text, PAGE.read_text("utf-8")), "utf-8")
