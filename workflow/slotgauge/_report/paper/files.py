"""The files of a results folder's `paper/`."""

from collections.abc import Mapping

from slotgauge._checks.kinds import NER
from slotgauge._io.catalog.listing import KnownCorpus, catalog
from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.figures import tables_of
from slotgauge._report.paper.card import Audited, card
from slotgauge._report.paper.scores import baselines, by_label
from slotgauge._report.paper.statistics import sizes, statistics
from slotgauge._report.paper.table import as_latex, stacked
from slotgauge._report.verdict import WordedVerdict
from slotgauge._report.wording import Nouns, nouns_for
from slotgauge._results.folder import Results

# LaTeX cuts off a table that is longer than a page, so each lists only the commonest labels.
_ROWS_OF_A_PAGE = 44  # in small type
_GENERAL_ROWS = 13  # of a corpus's statistics, besides its labels
_FEWEST_LABELS_SCORED = 5
_OF_ANY_SPANS = Nouns("sentence", "span", "span type", "spans")


def paper_files(
    results: Results, tables: Tables, verdicts: Mapping[str, WordedVerdict]
) -> dict[str, str]:
    """Return the text of each of `layout.PAPER_FILES`."""
    room = _ROWS_OF_A_PAGE // len(verdicts)
    counted, labels, audited = {}, {}, []
    for name, verdict in verdicts.items():
        rows, by_split = tables_of(tables, name), sizes(results.corpus(name))
        entry = results.manifest["settings"]["corpora"][name]
        published = None if entry.keys() & {"path", "train"} else catalog().get(name)
        kind = _known_kind(rows, published)
        nouns = nouns_for(rows) if kind else _OF_ANY_SPANS
        counted[name] = statistics(by_split, nouns, room - _GENERAL_ROWS)
        labels[name] = by_label(rows, nouns, max(room, _FEWEST_LABELS_SCORED))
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
    return {
        "paper/statistics.tex": as_latex(stacked(counted)),
        "paper/baselines.tex": as_latex(stacked({one.name: one.baselines for one in audited})),
        "paper/slots.tex": as_latex(stacked(labels)),
        "paper/card.md": card(audited),
    }


def _known_kind(rows: Tables, published: KnownCorpus | None) -> str | None:
    """With no intents and no usual entity types, spans may be slots or, say, proteins."""
    corpus = rows["corpora"].iloc[0]
    is_known = published or corpus["kind"] == NER or corpus["intents"] > 0
    return str(corpus["kind"]) if is_known else None
