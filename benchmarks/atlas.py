"""Build the atlas: audit the catalog's corpora, and write their figures into the package and docs.

    python benchmarks/atlas.py run [CORPUS...] [--skip CORPUS] [--at-once N] [-- SNAKEMAKE OPTIONS]
    python benchmarks/atlas.py collect
    python benchmarks/atlas.py sketch [CORPUS...] [--skip CORPUS]

`run` takes hours. It begins with the smallest corpora, and goes on from where it was stopped.
`collect` takes in the corpora that have finished so far, and drops any row by another committee.
`sketch` writes the hashes by which a copy of a corpus is recognised. It trains nothing.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import yaml

import atlas_rows
from atlas_page import write_page
from slotgauge import Results
from slotgauge._files import file_sha256, read_json, write_json, write_text
from slotgauge._io.catalog import recognition
from slotgauge._io.catalog.download import read_published
from slotgauge._io.catalog.listing import catalog
from slotgauge._io.catalog.published import DATA_FOLDER, WHOLE, cache_folder
from slotgauge._model.tasks import CROSS_VALIDATION_FOLDS
from slotgauge._results.atlas import FILE, atlas
from slotgauge._results.layout import MANIFEST, corpus_folder

RESULTS = Path("results/atlas")
# In a corpus's folder: the versions of the committees that audited it, and its row.
AUDITED_BY, ROW = "audited-by.json", "row.json"


def run(names, folder, at_once, options):
    """Each corpus has a run of its own, since Snakemake plans many small runs faster than one."""
    waiting = sorted((name for name in names if not is_audited(folder / name)), key=cost)
    print(f"{len(waiting)} of {len(names)} corpora are yet to be audited.", flush=True)
    with ThreadPoolExecutor(at_once) as pool:
        return all(list(pool.map(partial(audit, folder, options), waiting)))


def cost(name):
    entry = catalog()[name]
    is_cross_validated = WHOLE in entry.source.utterances
    return entry.words * (CROSS_VALIDATION_FOLDS - 1 if is_cross_validated else 1)


def audit(parent, options, name):
    """Run a default audit as far as the corpus's own tables. The atlas needs no page."""
    config = {
        **{"corpora": {name: {"grammar": False}}, "preset": "standard", "results": "."},
        "settings": {"encoder": {"optional": False}},
    }
    folder, started = parent / name, time.monotonic()
    write_text(folder / "atlas.yaml", yaml.safe_dump(config))
    (folder / AUDITED_BY).unlink(missing_ok=True)
    target = f"{corpus_folder(name)}/{MANIFEST}"
    with (folder / "run.log").open("w") as log:
        finished = subprocess.run(
            [sys.executable, "-m", "slotgauge", "run", "atlas.yaml", target, *options],
            cwd=folder,
            env=os.environ | {DATA_FOLDER: str(cache_folder().absolute())},
            stdout=log,
            stderr=subprocess.STDOUT,
            check=False,
        )
    if finished.returncode:
        print(f"{name} failed. See {log.name}", flush=True)
        return False
    write_json(folder / AUDITED_BY, atlas_rows.versions())
    print(f"{name} took {time.monotonic() - started:.0f} s.", flush=True)
    return True


def is_audited(folder):
    file = folder / AUDITED_BY
    return file.exists() and read_json(file) == atlas_rows.versions()


def collect(folder):
    rows = {row["corpus"]: row for row in atlas() if is_current(row)}
    rows |= {name: row_in(folder / name) for name in catalog() if is_audited(folder / name)}
    if not rows:
        sys.exit(f"No corpus in {folder} has been audited by today's committees.")
    ordered = sorted(rows.values(), key=lambda row: (row["open"] is None, -(row["open"] or 0)))
    lines = ",\n".join(json.dumps(row) for row in ordered)
    write_text(FILE, f'{{"format_version": 2, "corpora": [\n{lines}\n]}}\n')
    write_page(ordered)
    print(f"The atlas has {len(rows)} of the catalog's {len(catalog())} corpora.")


def is_current(row):
    made_by = {key: version for key, version in row.items() if key.endswith("committee")}
    return all(one in (None, atlas_rows.versions().get(key)) for key, one in made_by.items())


def row_in(folder):
    """A row is worked out once for each audit and each state of the code that makes it."""
    results, file = Results(folder / corpus_folder(folder.name)), folder / ROW
    key = [file_sha256(results.folder / MANIFEST), file_sha256(Path(atlas_rows.__file__))]
    key += atlas_rows.versions().values()
    if not file.exists() or read_json(file)["key"] != key:
        write_json(file, {"key": key, "row": atlas_rows.row_of(folder.name, results)})
    return read_json(file)["row"]


def sketch(names):
    found = {name: one for name, one in recognition.sketches().items() if name in catalog()}
    for name in names:
        found[name] = recognition.sketch_of(read_published(catalog()[name].source, cache_folder()))
    lines = ",\n".join(
        f'"{name}":{json.dumps(found[name]._asdict(), separators=",:")}' for name in sorted(found)
    )
    write_text(recognition.FILE, f'{{"format_version": 1, "corpora": {{\n{lines}\n}}}}\n')


def in_catalog(name):
    """argparse's `choices` would refuse an empty list of corpora."""
    if name not in catalog():
        raise argparse.ArgumentTypeError(f"{name} is not in the catalog")
    return name


def arguments():
    """Return the script's own arguments, and those for Snakemake."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("command", choices=["run", "collect", "sketch"])
    parser.add_argument("corpora", nargs="*", type=in_catalog)
    parser.add_argument("--skip", action="append", default=[], type=in_catalog)
    parser.add_argument("--at-once", type=int, default=os.cpu_count(), help="one core each")
    parser.add_argument("--results", type=Path, default=RESULTS, help="the audits' folder")
    own = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    return parser.parse_args(sys.argv[1:own]), sys.argv[own + 1 :] or ["--cores", "1"]


if __name__ == "__main__":
    given, for_snakemake = arguments()
    chosen = [name for name in given.corpora or catalog() if name not in given.skip]
    match given.command:
        case "run":
            sys.exit(not run(chosen, given.results, given.at_once, for_snakemake))
        case "collect":
            collect(given.results)
        case "sketch":
            sketch(chosen)
