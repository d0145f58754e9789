"""What several test files share."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml
from hypothesis import strategies as st
from typer.testing import CliRunner

from slotgauge._cli.main import app
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span

ROOT = Path(__file__).parent.parent
DEMO = ROOT / "data" / "demo"
CALENDAR = ROOT / "data" / "calendar"
_PIECE_OF_MARKUP = r"(\[(?=.*\]\())|\]\((.+?)\)|((?:(?!\]\(|\[[^\[\]]+\]\()\S)+)"


def said(text, intent=None, split=None):
    """Build an utterance from text such as `to [[New York](city) Zoo](place)`."""
    words, spans, opened = [], [], []
    for opens, slot, word in re.findall(_PIECE_OF_MARKUP, text):
        if opens:
            opened.append(len(words))
        elif slot:
            spans.insert(0, Span(opened.pop(), len(words), slot))
        else:
            words.append(word)
    return Utterance(tuple(words), tuple(spans), intent, split)


def shown(corpus):
    return [f"{u} => {u.intent}" if u.intent else str(u) for u in corpus.utterances]


def repairs_by_line(corpus):
    return [(repair.line, repair.kind) for repair in corpus.repairs]


def any_spans(words, slots="xy"):
    """A strategy for different spans that may nest, cross, share their words or have gaps."""
    positions = st.sets(st.integers(0, words - 1), min_size=1)
    runs = positions.map(lambda chosen: [(min(chosen), max(chosen) + 1)])
    scattered = positions.map(lambda chosen: [(n, n + 1) for n in chosen])
    span = st.builds(Span.of_pieces, runs | runs | scattered, st.sampled_from(slots))
    return st.lists(span, max_size=5, unique=True)


def table(path):
    return pd.read_csv(path, sep="\t")


def slotgauge(*arguments, fails=False, **options):
    command = [sys.executable, "-m", "slotgauge", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == int(fails), done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def called(*arguments):
    """Run a command in this process, which is quicker. Return its output, or raise its error."""
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


class Project:
    """A copy of the checkout, with a small configuration, in which the real workflow runs."""

    def __init__(self, folder, like=None):
        self.folder = folder
        if like:
            shutil.copytree(like.folder, folder)
            self.config = yaml.safe_load((folder / "config.yaml").read_text())
            return
        for name in ("workflow", "envs", "profiles", "data/demo"):
            shutil.copytree(ROOT / name, folder / name)
        shutil.copy(ROOT / "Snakefile", folder)
        self.config = {
            "corpora": {"flights": self.demo_corpus("flights")},
            "models": ["boost", "crf"],
            "settings": {"boost": {"rounds": 40}, "crf": {"iterations": 15}},
            "folds": 2,
            "classifier_rounds": 20,
        }

    @staticmethod
    def demo_corpus(name):
        return {split: f"data/demo/{name}.{split}.conll" for split in ("train", "test")}

    def command(self, *options):
        (self.folder / "config.yaml").write_text(yaml.safe_dump(self.config, sort_keys=False))
        return [sys.executable, "-m", "snakemake", "--cores", "2", *options]

    def attempt(self, *options, **how):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(self.command(*options), cwd=self.folder, **pipes, **how)

    def run(self, *options):
        """Run to the end, and return the names of the jobs that ran."""
        done = self.attempt(*options)
        assert done.returncode == 0, done.stdout
        self.output = done.stdout
        return set(
            re.findall(r"^ +log: results/logs/(.+?)(?:\.\w{12})?\.log$", done.stdout, re.MULTILINE)
        )

    def table(self, name):
        """`name` may also be a corpus's table, as in `corpora/flights/tagging`."""
        return table(self.folder / "results" / ("" if "/" in name else "tables") / f"{name}.tsv")

    def tables(self):
        return {path.name: path.read_text() for path in self.folder.glob("results/tables/*.tsv")}
