"""The names of the files in a results folder."""

import re
from collections.abc import Iterable

MANIFEST, VERDICT, SUMMARY, PAGE = "manifest.json", "verdict.txt", "summary.txt", "report.html"
REVIEW_PAGE = "review.html"
AUDIT_CONFIG = "audit.yaml"
# In the verdict's file. The terminal shows what comes before it.
DETAILS_HEADING = "\nDetails\n=======\n\n"

# The tables of the whole run. A corpus's own lie in its folder.
TABLES_FOLDER, TABLE_SUFFIXES = "tables", ("tsv", "md", "tex")
# Among a corpus's cached work: the tables that were written for it, with their checksums.
TABLE_LIST = "tables.json"

PAPER_FILES = ("paper/statistics.tex", "paper/baselines.tex", "paper/card.md")
PAPER_SLOTS = "paper/slots.tex"  # only for an audit of spans
# The charts that a run, and each of its corpora, may have.
FIGURES = ("clusters", "open", "i1", "i2")
CORPUS_FIGURES = (
    *("systems", "intents", "rejection", "slots", "learning-f1", "learning-accuracy"),
    *("grammar-topic", "grammar-joint", "grammar-coverage"),
)

CORPUS, WORDS, UTTERANCES = "corpus.json", "words.parquet", "utterances.parquet"
SUSPECTS, HARD, PARSES = "suspects.parquet", "hard.jsonl", "parses.parquet"
INTENT_SUSPECTS = "intent_suspects.parquet"
# What `review answers` and `review ask` keep in a corpus's folder. No run writes or removes them.
GIVEN_ANSWERS, ASKED = "judge-answers.json", "judge-asked.json"
JUDGED = "judged.json"  # a server's answers, among a corpus's cached work
# These hold users' messages, as the page does. No corpus's folder starts with a dot.
TRAFFIC, TRAFFIC_TOPICS, TRAFFIC_WORK = "traffic.parquet", "traffic_topics.tsv", "work/.traffic"
INPUTS = "inputs"  # where the API saves data that it is given in memory
# What a corpus's manifest keeps a checksum of, if it is there.
CHECKED_FILES = (CORPUS, WORDS, UTTERANCES, SUSPECTS, INTENT_SUSPECTS, TRAFFIC, TRAFFIC_TOPICS)
CORPUS_FILES = (*CHECKED_FILES, HARD, PARSES, VERDICT, MANIFEST)  # besides its tables


def table_files(names: Iterable[str], corpus: str | None = None) -> list[str]:
    """Return where a corpus's tables go, or else those of the whole run, in all their formats."""
    if corpus is not None:
        return [f"{corpus_folder(corpus)}/{name}.tsv" for name in names]
    return [f"{TABLES_FOLDER}/{name}.{suffix}" for name in names for suffix in TABLE_SUFFIXES]


def figure_files(corpus: str | None) -> list[str]:
    """Return where a corpus's charts go, or else those that show all the corpora."""
    folder = "figures" if corpus is None else f"figures/{folder_name(corpus)}"
    names = FIGURES if corpus is None else CORPUS_FIGURES
    return [f"{folder}/{name}.{suffix}" for name in names for suffix in ("svg", "pdf")]


def review_page(corpus: str) -> str:
    return f"{corpus_folder(corpus)}/{REVIEW_PAGE}"


def folder_name(corpus: str) -> str:
    """Percent-encode what a path, a command line or Snakemake would take for syntax."""
    return re.sub(r"^[-. ]| $|[/\\{}<>%]", lambda match: f"%{ord(match[0]):02X}", corpus)


def corpus_folder(corpus: str) -> str:
    return f"corpora/{folder_name(corpus)}"
