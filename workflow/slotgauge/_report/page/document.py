"""Filling the page's templates. The page is one file that needs no network."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd

from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.figures import tables_of
from slotgauge._measures.words.clusters import CLUSTERS
from slotgauge._report import markup
from slotgauge._report.page import charts, figures, terms, views
from slotgauge._report.page.audit import Audit, RulesFor
from slotgauge._report.page.gauges import cards
from slotgauge._report.page.packing import MOST_WORDS, packed, place
from slotgauge._report.page.views import Link, Links
from slotgauge._report.verdict import WordedVerdict
from slotgauge._report.wording import MEASURES, nouns_for
from slotgauge._results.folder import Results
from slotgauge._results.layout import review_page
from slotgauge._results.tables import TABLES
from slotgauge._review import asking
from slotgauge._review.questions import Question
from slotgauge._version import __version__

_MOST_MESSAGES = 20
_SUSPECTS_SHOWN = 6


class Suspect(NamedTuple):
    question: Question
    text: str
    place: str
    link: Link


def page(
    results: Results,
    tables: Tables,
    comparison: list[str],
    verdicts: Mapping[str, WordedVerdict],
    rules_for: RulesFor,
) -> str:
    """`rules_for` returns the rules by which a corpus's spans were scored."""
    nouns, most_words = nouns_for(tables), MOST_WORDS // len(verdicts)
    corpora = [
        _corpus(results, name, tables_of(tables, name), verdict, rules_for, most_words)
        for name, verdict in verdicts.items()
    ]
    context = {
        "version": __version__,
        "settings": results.manifest["settings"],
        "tables": tables,
        "comparison": comparison,
        "corpora": corpora,
        "nouns": nouns,
        "vocabulary": {
            "lists": {name: one._asdict() for name, one in views.list_titles(nouns).items()},
            "filters": views.filter_titles(nouns),
            **{"utterance": nouns.utterance, "error": views.ERROR},
        },
    }
    return templates().get_template("page.html").render(context)


def _corpus(
    results: Results,
    name: str,
    rows: Tables,
    verdict: WordedVerdict,
    rules_for: RulesFor,
    most_words: int,
) -> dict[str, Any]:
    audit, links = Audit.of(results, name, rows, rules_for), Links(name)
    questions = asking.likeliest(results, name, _SUSPECTS_SHOWN, review=None)
    spans = figures.SpanFigures(rows, links) if len(rows["tagging"]) else None
    intents = figures.IntentFigures(rows, links) if len(rows["intents"]) else None
    leading = spans if verdict.judged.tasks[0].is_on_spans else intents
    assert leading
    return {
        **{"name": name, "rows": rows, "verdict": verdict, "spans": spans, "intents": intents},
        "sizes": leading.sizes(),
        "cards": cards(verdict, rows, links),
        "examples": [
            links.to(step["examples"], views.PLAN, step=step["step"])
            for step in rows["plan"].to_dict("records")
        ],
        "leaks": figures.leak_counts(audit, links),
        "suspects": list(_suspects(audit, questions, links)),
        "topics": results.traffic_topics(name),
        "messages": _messages(results.traffic(name)),
        "review_page": review_page(name),
        "first_view": leading.scores().dots[0].errors.address,
        "packed": packed(audit, most_words, {one.target.utterance for one in questions}),
    }


def _suspects(audit: Audit, questions: list[Question], links: Links) -> Iterator[Suspect]:
    for question in questions:
        index = question.target.utterance
        one, (split, number) = audit.utterances[index], audit.places[index]
        where = place(one.origin.file if one.origin else None, one.line) or f"{split} #{number}"
        link = links.to(1, views.UTTERANCES, split=split, number=number)
        yield Suspect(question, one.text, where, link)


def _messages(traffic: pd.DataFrame) -> pd.DataFrame:
    messages = traffic.query("in_corpus == False").head(_MOST_MESSAGES)
    first = messages[["line", "text", "count", "intent"]].dropna(axis="columns", how="all")
    return first.rename(columns={"text": "message", "intent": "proposed_intent"})


def templates() -> jinja2.Environment:
    found = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.policies["json.dumps_kwargs"] = {"sort_keys": False}
    found.filters["thousands"] = "{:,}".format
    found.tests["link"] = lambda value: isinstance(value, Link)
    found.globals |= {
        **{"charts": charts, "markup": markup, "terms": terms},
        **{"clusters": CLUSTERS, "measures": MEASURES},
        "captions": {name: table.caption for name, table in TABLES.items()},
        # Only commands, options and settings are code, since users' text has backticks too.
        "split_code": re.compile(r"`((?:slotgauge |--|[a-z_]+: )[\w -]+)`").split,
    }
    return found
