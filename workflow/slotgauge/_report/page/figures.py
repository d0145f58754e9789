"""A corpus's charts and tables, in which each count is tied to the view that lists it."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._measures.words.clusters import CLUSTERS, SOLVED
from slotgauge._model.spans import OUTSIDE
from slotgauge._report.page import charts, views
from slotgauge._report.page.audit import Audit
from slotgauge._report.page.lists import leaked_pairs
from slotgauge._report.page.terms import trait
from slotgauge._report.page.views import CORRECT, ERROR, INTENTS, SPANS, WORDS, Link, Links

_MOST_BARS, _MOST_CONFUSIONS = 10, 10

Row = Mapping[Any, Any]


def _linked(rows: pd.DataFrame, **columns: Callable[[Row], Link]) -> pd.DataFrame:
    """Return the rows with links in these columns, which keep their place if they have one."""
    records = rows.to_dict("records")
    cells = {name: pd.Series(map(link, records), dtype=object) for name, link in columns.items()}
    return rows.reset_index(drop=True).assign(**cells)


class Figures:
    """The counts are read from the audit's tables, so the lists are a check on them."""

    _SCORES: tuple[str, str]  # the table and the column that rank the systems

    def __init__(self, rows: Tables, links: Links) -> None:
        table, measure = self._SCORES
        self.best: str = best_of(rows[table], measure)["model"]
        self._rows, self._to = rows, links.to
        size = rows["corpora"].iloc[0]
        splits = ["test"] if size["cross_validated"] else ["train", "dev", "test"]
        self._sizes = {split: size[split] for split in splits if size[split]}

    def sizes(self) -> dict[str, Link]:
        return {s: self._to(size, views.UTTERANCES, split=s) for s, size in self._sizes.items()}

    def _of_the_best(self, table: str) -> pd.DataFrame:
        return self._rows[table][self._rows[table]["model"] == self.best]

    def _sizes_by_label(self, unit: str, show: str, by: str, label: str) -> dict[str, Any]:
        def link(split: str) -> Callable[[Row], Link]:
            return lambda row: self._to(
                row[f"{split}_{unit}"], show, split=split, **{by: row[label]}
            )

        return {f"in_{split}": link(split) for split in self._sizes if split != "dev"}


class SpanFigures(Figures):
    _SCORES = "tagging", "f1"

    def scores(self) -> charts.Dots:
        errors = self._rows["errors"].set_index("model")[list(views.SPAN_ERRORS)].sum(axis=1)
        return charts.dots(
            self._rows["tagging"],
            "f1",
            lambda system: self._to(errors[system], SPANS, system=system, kind=ERROR),
        )

    def errors(self) -> pd.DataFrame:
        def link(column: str, kind: str) -> Callable[[Row], Link]:
            return lambda row: self._to(row[column], SPANS, system=row["model"], kind=kind)

        def inner(row: Row) -> Link:
            missed = row["inner_spans"] * (1 - row["inner_recall"] / 100)
            return self._to(missed, SPANS, system=row["model"], kind=ERROR, nesting=views.INNER)

        kinds = {"correct": CORRECT, **views.SPAN_ERRORS}
        links = {column: link(column, kind) for column, kind in kinds.items()}
        if self._rows["errors"]["inner_spans"].any():
            links["inner_not_found"] = inner
        scores = self._rows["tagging"].sort_values("f1", ascending=False, kind="stable")
        rows = scores[["model", "precision", "recall"]].merge(self._rows["errors"])
        return _linked(rows, **links)[["model", "precision", "recall", *links]]

    def by_label(self) -> pd.DataFrame:
        errors = {"system": self.best, "kind": ERROR}
        links = self._sizes_by_label("spans", views.LABELS, "label", "slot") | {
            "not_found": lambda row: self._to(
                row["test_spans"] - row["correct"], SPANS, **errors, label=row["slot"]
            ),
            "wrongly_given": lambda row: self._to(
                row["predicted"] - row["correct"], SPANS, **errors, predicted=row["slot"]
            ),
        }
        rows = self._of_the_best("slots").sort_values("at_stake", ascending=False, kind="stable")
        shown = _linked(rows, **links)[["slot", "f1", "at_stake", *links]]
        return shown.rename(columns={"slot": "label"})

    def confusions(self) -> pd.DataFrame:
        rows = self._of_the_best("confusion").query("kind != 'correct'").head(_MOST_CONFUSIONS)
        rows = rows.assign(
            label=rows["slot"].replace(OUTSIDE, views.NOTHING),
            predicted=rows["predicted"].replace(OUTSIDE, views.NOTHING),
            kind=rows["kind"].map(views.SPAN_ERRORS),
        )
        keys = ["label", "predicted", "kind"]
        return _linked(
            rows[[*keys, "spans"]],
            spans=lambda r: self._to(
                r["spans"], SPANS, system=self.best, **{k: r[k] for k in keys}
            ),
        )

    def clusters(self) -> list[charts.Bar]:
        words = self._rows["clusters"].set_index("cluster")["words"]
        parts = {one: self._words(words[one], one, kind=views.LABELLED) for one in CLUSTERS}
        return charts.bars({"": parts}, {"": self._to(words.sum(), WORDS, kind=views.LABELLED)})

    def unsolved_labels(self) -> list[charts.Bar]:
        rows = self._rows["cluster_slots"]
        parts: dict[str, dict[str, Link]] = {}
        for row in rows[rows["cluster"] != SOLVED].to_dict("records"):
            link = self._words(row["words"], row["cluster"], label=row["slot"])
            parts.setdefault(row["slot"], {})[row["cluster"]] = link
        totals = {slot: sum(link.count for link in its.values()) for slot, its in parts.items()}
        wholes = {
            slot: self._to(totals[slot], WORDS, cluster=views.UNSOLVED, label=slot)
            for slot in sorted(totals, key=lambda slot: -totals[slot])[:_MOST_BARS]
        }
        return charts.bars(parts, wholes)

    def traits(self) -> list[charts.Bar]:
        """A factor that all words have alike explains nothing."""
        rows, parts, wholes = self._rows["breakdown"], {}, {}
        rows = rows[~rows["factor"].isin(["slot", "intent"]) & rows["factor"].duplicated(False)]
        for row in rows.to_dict("records"):
            name = trait(row["factor"], row["value"])
            wholes[name] = self._to(row["words"], WORDS, trait=name)
            parts[name] = {
                cluster: self._words(row[cluster.lower()] * row["words"] / 100, cluster, trait=name)
                for cluster in CLUSTERS
            }
        return [bar._replace(width=100) for bar in charts.bars(parts, wholes)]

    def _words(self, count: float, cluster: str, **filters: str) -> Link:
        return self._to(count, WORDS, cluster=views.CLUSTER_NAMES[cluster], **filters)


class IntentFigures(Figures):
    _SCORES = "intents", "accuracy"

    def scores(self) -> charts.Dots:
        errors = self._rows["intent_confusion"].groupby("model")["utterances"].sum()
        return charts.dots(
            self._rows["intents"],
            "accuracy",
            lambda system: self._to(errors.get(system, 0), INTENTS, system=system, kind=ERROR),
        )

    def by_label(self) -> pd.DataFrame:
        def errors(column: str, by: str) -> Callable[[Row], Link]:
            counts = self._of_the_best("intent_confusion").groupby(column)["utterances"].sum()
            view = {"system": self.best, "kind": ERROR}
            return lambda row: self._to(
                counts.get(row["intent"], 0), INTENTS, **view, **{by: row["intent"]}
            )

        links = self._sizes_by_label("utterances", views.UTTERANCES, "intent", "intent")
        links |= {"not_found": errors("intent", "label")}
        links |= {"wrongly_given": errors("predicted", "predicted")}
        rows = self._of_the_best("intent_scores").sort_values("f1", kind="stable")
        return _linked(rows, **links)[["intent", "f1", *links]]

    def confusions(self) -> pd.DataFrame:
        def link(row: Row) -> Link:
            cell = {"label": row["intent"], "predicted": row["predicted"]}
            return self._to(row["utterances"], INTENTS, system=self.best, **cell)

        rows = self._of_the_best("intent_confusion").head(_MOST_CONFUSIONS)
        return _linked(rows[["intent", "predicted", "utterances"]], utterances=link)

    def clusters(self) -> list[charts.Bar]:
        sizes = self._rows["intent_clusters"].set_index("cluster")["utterances"]
        parts = {
            cluster: self._to(sizes[cluster], views.UTTERANCES, cluster=name)
            for cluster, name in views.CLUSTER_NAMES.items()
        }
        return charts.bars({"": parts}, {"": self._to(sizes.sum(), INTENTS, system=self.best)})


def leak_counts(audit: Audit, links: Links) -> tuple[Link, pd.DataFrame]:
    """leaks.tsv may name a pair twice, so these are counted in the list itself."""
    keys = ["leak", "split", "source"]
    pairs = pd.DataFrame([pair.filters for pair in leaked_pairs(audit)], columns=keys)
    rows = pairs.explode("leak").groupby(keys, sort=False).size().rename("pairs").reset_index()
    return links.to(len(pairs), views.LEAKS), _linked(
        rows, pairs=lambda row: links.to(row["pairs"], views.LEAKS, **{k: row[k] for k in keys})
    )
