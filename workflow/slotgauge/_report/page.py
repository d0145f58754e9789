"""report.html: one file that needs no network."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._measures.words.clusters import CLUSTERS
from slotgauge._model.tasks import places
from slotgauge._report import addresses, markup, terms
from slotgauge._report.browser import MOST_WORDS, browser_data
from slotgauge._report.charts import Chart
from slotgauge._report.verdict import WordedVerdict
from slotgauge._report.wording import nouns_for
from slotgauge._results.folder import Results
from slotgauge._results.layout import review_page
from slotgauge._results.tables import TABLES
from slotgauge._review import asking
from slotgauge._version import __version__

_MOST_ROWS = 50
_MOST_MESSAGES = 20
_SUSPECTS_SHOWN = 5


class Section(NamedTuple):
    """What the page shows of one corpus."""

    rows: Tables
    verdict: WordedVerdict
    charts: Mapping[str, Chart]


def page(
    results: Results,
    tables: Tables,
    charts: Mapping[str, Chart],
    comparison: list[str],
    sections: Mapping[str, Section],
) -> str:
    suspects = {name: _top_suspects(results, name) for name in sections}
    linked = {c: [one["number"] for one in suspects[c] if one["split"] == "test"] for c in sections}
    most_words = MOST_WORDS // len(sections)
    context: dict[str, Any] = {
        "version": __version__,
        "settings": results.manifest["settings"],
        "tables": tables,
        "charts": charts,
        "sections": sections,
        "nouns": nouns_for(tables),
        "comparison": comparison,
        "suspects": suspects,
        "traffic": {name: _traffic(results, name) for name in sections},
        "review_page": review_page,
        "browser": [browser_data(results, c, most_words, linked[c]) for c in sections],
    }
    return _templates().get_template("page.html").render(context)


def _top_suspects(results: Results, name: str) -> list[dict[str, Any]]:
    corpus, shown = results.corpus(name), []
    place_of = places(corpus)
    for question in asking.likeliest(results, name, _SUSPECTS_SHOWN, review=None):
        index = question.target.utterance
        (split, number), text = place_of[index], corpus.utterances[index].text
        shown.append(question._asdict() | {"text": text, "split": split, "number": number})
    return shown


def _traffic(results: Results, corpus: str) -> dict[str, Any]:
    messages = results.traffic(corpus).query("in_corpus == False").head(_MOST_MESSAGES)
    first = messages[["line", "text", "count", "intent"]].dropna(axis="columns", how="all")
    names = {"text": "message", "intent": "proposed_intent"}
    return {"topics": results.traffic_topics(corpus), "messages": first.rename(columns=names)}


def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.globals |= {
        **{"addresses": addresses, "markup": markup, "terms": terms, "best_of": best_of},
        **{"clusters": CLUSTERS, "most_rows": _MOST_ROWS},
        "captions": {name: table.caption for name, table in TABLES.items()},
        # Only commands, options and settings are code, since users' text has backticks too.
        "split_code": re.compile(r"`((?:slotgauge |--|[a-z_]+: )[\w -]+)`").split,
    }
    return templates
