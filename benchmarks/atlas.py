"""Build the atlas: audit the catalog's corpora, and write their figures into the package and docs.

    python benchmarks/atlas.py run [CORPUS...] [SNAKEMAKE OPTIONS]
    python benchmarks/atlas.py collect

`run` takes hours, and keeps finished work. `collect` takes the corpora that have finished so far,
and leaves the rows of the others as they are.
"""

import json
import re
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pandas as pd
import textalloc
import yaml
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from slotgauge import Results
from slotgauge._io.catalog.listing import catalog
from slotgauge._measures.headline import headline
from slotgauge._measures.words.clusters import clusters_of, in_slot
from slotgauge._measures.words.uncertainty import indicator_intervals
from slotgauge._members.registry import committee_of, committee_version, entries
from slotgauge._model.tasks import tested
from slotgauge._report.markup import markdown
from slotgauge._results.atlas import FILE, PREFIXES, atlas
from slotgauge._results.layout import MANIFEST, corpus_folder
from slotgauge._results.utterances import runs_of
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import F1
from slotgauge._stats.units import units_of

RESULTS, DOCS = Path("results/atlas"), Path(__file__).resolve().parent.parent / "docs"
SHOWN = {
    **{"corpus": "Corpus", "kind": "Kind", "language": "Language", "test": "Test"},
    **{"max_f1": "Best F1", "margin": "Margin", "open": "Open", "disputed": "Disputed"},
    **{"copied": "Copied", "i1": "I1", "i2": "I2"},
    **{"fast_max_f1": "Best F1 of fast", "fast_open": "Open of fast"},
}


def run(arguments):
    names = list(takewhile(lambda argument: not argument.startswith("-"), arguments))
    corpora = {name: {"grammar": False} for name in names or catalog()}
    config = {"corpora": corpora, "preset": "standard", "intents": False, "results": str(RESULTS)}
    RESULTS.mkdir(parents=True, exist_ok=True)
    (path := RESULTS / "atlas.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    command = [sys.executable, "-m", "slotgauge", "run", path, *arguments[len(names) :]]
    return subprocess.run(command, check=False).returncode


def figures_by(preset, results):
    """`fast` has four of the members of `standard`, as they are, so it needs no run of its own."""
    committee, words, test = committee_of(preset), results.words(), tested(results.corpus())
    systems = {member: runs_of(results.utterances(), member) for member in committee}
    units = units_of(test)
    found = headline(Comparison(test, systems, F1, units))
    found |= {f"max_f1{end}": found[f"best{end}"] for end in ("", "_low", "_high")}
    found |= indicator_intervals(words.assign(cluster=clusters_of(words, committee)), units)
    names = [*with_ends("max_f1", "open", "disputed", "i1"), "margin"]
    return {PREFIXES[preset] + name: found[name] for name in names}


def with_ends(*names):
    return [name + end for name in names for end in ("", "_low", "_high")]


def row_of(name, results):
    entry, size = catalog()[name], results.table("corpora").iloc[0]
    lead, indicators = results.table("headline").iloc[0], results.table("indicators").iloc[0]
    if sorted(results.table("tagging").model) != sorted(committee_of("standard")):
        sys.exit(f"{name} was not audited by the whole standard committee. Run it again.")
    figures = figures_by("standard", results) | figures_by("fast", results)
    figures |= indicators[with_ends("i2")].to_dict() | lead[with_ends("copied")].to_dict()
    figures["density"] = 100 * in_slot(results.words()).mean()
    model = results.table("pretrained").iloc[0]
    return {
        **{"corpus": name, "kind": entry.kind, "language": entry.language},
        **{"train": int(size.train), "test": int(size.test), "spans": int(lead.labels)},
        "cross_validated": bool(size.cross_validated),
        **{key: None if pd.isna(one) else round(float(one), 2) for key, one in figures.items()},
        "encoder": f"{model.model}@{model.revision}",
        **{f"{prefix}committee": committee_version(preset) for preset, prefix in PREFIXES.items()},
    }


def is_current(results):
    """Results from before a change of the preset must not get its new version."""
    settings = results.manifest["settings"]["settings"]
    return all(
        entries("taggers")[name].settings("standard").items() <= settings[name].items()
        for name in committee_of("standard")
    )


def collect():
    rows = {row["corpus"]: row for row in atlas()}
    for name in catalog():
        folder = RESULTS / corpus_folder(name)
        if (folder / MANIFEST).exists() and is_current(results := Results(folder)):
            rows[name] = row_of(name, results)
    ordered = sorted(rows.values(), key=lambda row: -row["open"])
    lines = ",\n".join(json.dumps(row) for row in ordered)
    FILE.write_text(f'{{"format_version": 1, "corpora": [\n{lines}\n]}}\n', encoding="utf-8")
    table = pd.DataFrame(ordered)
    draw_map(table)
    write_table("atlas.md", table[list(SHOWN)].rename(columns=SHOWN))
    print(f"The atlas has {len(rows)} of the catalog's {len(catalog())} corpora.")


def write_table(page, table):
    """Replace what stands between the page's two markers."""
    marked = f"<!-- generated -->\n{markdown(table)}<!-- end -->"
    text = (DOCS / page).read_text(encoding="utf-8")
    text = re.sub("<!-- generated -->.*<!-- end -->", lambda _: marked, text, flags=re.DOTALL)
    (DOCS / page).write_text(text, encoding="utf-8")


def draw_map(table):
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "atlas", "font.size": 9}):
        axes = FigureCanvasAgg(Figure((9, 6.5))).figure.subplots()
        for kind, marker, colour in (("slots", "o", "#0072b2"), ("NER", "s", "#d55e00")):
            rows = table[table.kind == kind]
            axes.scatter(rows.open, rows.margin, marker=marker, color=colour, label=kind)
        axes.set_xlabel("Open: % of spans that no system finds (more room to the right)")
        axes.set_ylabel("Margin of the best F1 (lower tells systems apart better)")
        # Most corpora are close to 0 on both axes, and their names need room.
        axes.set(xscale="log", yscale="log")
        for axis, ticks in ((axes.xaxis, (1, 2, 5, 10, 20, 50)), (axes.yaxis, (1, 2, 3, 5))):
            axis.set_ticks(ticks, labels=map(str, ticks))
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, loc="lower right")
        name_points(axes, table)
        undated = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        axes.figure.savefig(DOCS / "atlas.svg", bbox_inches="tight", metadata=undated)


def name_points(axes, table):
    x, y = table.open.to_numpy(), table.margin.to_numpy()
    style = {"textsize": 7.5, "linecolor": "grey", "linewidth": 0.5}
    names = table.corpus.tolist()
    textalloc.allocate(
        axes, x, y, names, x_scatter=x, y_scatter=y, avoid_label_lines_overlap=True, **style
    )


if __name__ == "__main__":
    if sys.argv[1:2] not in (["run"], ["collect"]):
        sys.exit(__doc__)
    status = run(sys.argv[2:]) if sys.argv[1] == "run" else 0
    collect()
    sys.exit(status)
