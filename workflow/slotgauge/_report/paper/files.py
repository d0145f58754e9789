"""The files of a results folder's `paper/`."""

from collections.abc import Mapping

from slotgauge._checks.kinds import NER
from slotgauge._io.catalog.listing import KnownCorpus, catalog
from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.figures import tables_of
from slotgauge._measures.verdict.public_corpora import copy_of
from slotgauge._report.paper.card import Audited, card
from slotgauge._report.paper.scores import baselines, by_label
from slotgauge._report.paper.statistics import overview, sizes, statistics
from slotgauge._report.paper.table import Table, as_latex, stacked
from slotgauge._report.verdict import WordedVerdict
from slotgauge._report.wording import Nouns, nouns_for
from slotgauge._results.folder import Results
from slotgauge._results.layout import PAPER_SLOTS

# A table cannot go on to the next page, so each lists only the commonest labels.
_ROWS_OF_A_PAGE = 44  # in small type
_GENERAL_ROWS = 13  # of a corpus's statistics, besides its labels
_HEADING_ROWS = 3  # above a corpus's scores by label, with the rules
_FEWEST_LABELS_SCORED = 5
_OF_ANY_SPANS = Nouns("sentence", "span", "span type", "spans")


def paper_files(
    results: Results, tables: Tables, verdicts: Mapping[str, WordedVerdict]
) -> dict[str, str]:
    """Return the text of each of `layout.PAPER_FILES`, and of `PAPER_SLOTS` if there are spans."""
    room = _ROWS_OF_A_PAGE // len(verdicts)
    sized, counted, labels, audited = {}, {}, {}, []
    for name, verdict in verdicts.items():
        rows, by_split = tables_of(tables, name), sizes(results.corpus(name))
        entry = results.manifest["settings"]["corpora"][name]
        is_the_users = entry.keys() & {"path", "train"}
        published = catalog().get(copy_of(rows) if is_the_users else name)
        kind = _known_kind(rows, published)
        nouns = nouns_for(rows) if kind else _OF_ANY_SPANS
        sized[name], counted[name] = by_split, statistics(by_split, nouns, room - _GENERAL_ROWS)
        if len(rows["slots"]):
            labels[name] = by_label(rows, nouns, max(room - _HEADING_ROWS, _FEWEST_LABELS_SCORED))
        audited.append(
            Audited(
                name=name,
                kind=kind,
                size=by_split["all"],
                published=published,
                verdict=verdict,
                statistics=statistics(by_split, nouns),
                baselines=baselines(rows, nouns, entry.get("ignore", ())),
            )
        )

    def together(by_corpus: dict[str, Table]) -> Table:
        return stacked(by_corpus) if len(verdicts) > 1 else next(iter(by_corpus.values()))

    counts = together(counted) if room >= _GENERAL_ROWS else overview(sized)
    files = {
        "paper/statistics.tex": as_latex(counts),
        "paper/baselines.tex": as_latex(together({one.name: one.baselines for one in audited})),
        "paper/card.md": card(audited),
    }
    return files | ({PAPER_SLOTS: as_latex(together(labels))} if labels else {})


def _known_kind(rows: Tables, published: KnownCorpus | None) -> str | None:
    """With no intents and no usual entity types, short texts may have slots or entities."""
    corpus = rows["corpora"].iloc[0]
    is_known = published or corpus["kind"] == NER or corpus["intents"] > 0
    return str(corpus["kind"]) if is_known else None
