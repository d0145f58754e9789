"""The verdict's answers as figures, each on a scale with the atlas's corpora and its limits."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import Literal, NamedTuple

import pandas as pd

from slotgauge._checks.leaks import GROUP
from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict import answers, figures, traffic
from slotgauge._measures.verdict.figures import Task
from slotgauge._measures.verdict.judging import Verdict
from slotgauge._report.answers import WordedAnswer
from slotgauge._report.page import views
from slotgauge._report.page.views import Link, Links
from slotgauge._report.verdict import WordedVerdict
from slotgauge._report.wording import MEASURES, nouns_for
from slotgauge._results.atlas import figures_of_others
from slotgauge._stats.resampling import Interval

Tone = Literal["good", "unsure", "concern"]

_SHORTEST = {"open": 100, "margin": 10, "copied": 30, "disputed": 30}  # where a scale ends


class Scale(NamedTuple):
    """Places are percentages of its length. `ticks` have their figures too."""

    own: float
    low: float
    high: float
    others: list[float]
    ticks: list[tuple[float, float]]


class Gauge(NamedTuple):
    """`link` opens what the figure counts. `standing` says in words what the scale shows."""

    figure: str
    caption: str
    scale: Scale
    standing: str = ""
    link: Link | None = None


class Card(NamedTuple):
    """`evidence` has the counts that the answer's reason rests on, each with its words."""

    answer: WordedAnswer
    tone: Tone
    gauges: list[Gauge]
    evidence: list[tuple[Link, str]]


def cards(worded: WordedVerdict, rows: Tables, links: Links) -> list[Card]:
    """The last answer, on what to do first, has no figure."""
    verdict, drawn = worded.judged, _Gauges(worded.judged, rows, links)
    tasks, use = verdict.tasks, traffic.real_use(rows)
    parts: list[tuple[bool, Iterable[Gauge | None], Iterable[tuple[Link, str]]]] = [
        (verdict.room in ("much", "some"), map(drawn.open, tasks), drawn.on_room()),
        (verdict.separation in ("close", "not close"), map(drawn.margin, tasks), []),
        (verdict.leakage.grade == "no", drawn.leaks(), drawn.on_leaks()),
        (
            verdict.trust.grade in ("mostly", "probably"),
            map(drawn.disputed, tasks),
            drawn.on_trust(),
        ),
    ]
    if use:
        parts.append((use.grade == "alike", [_resemblance(use)], []))
    return [
        Card(
            answer,
            "concern" if answer.is_a_concern else "good" if is_good else "unsure",
            list(filter(None, gauges)),
            [one for one in evidence if one[0].count],
        )
        for answer, (is_good, gauges, evidence) in zip(worded.answers[:-1], parts, strict=True)
    ]


class _Gauges:
    def __init__(self, verdict: Verdict, rows: Tables, links: Links) -> None:
        self._verdict, self._links, self._nouns = verdict, links, nouns_for(rows)
        self._tested = rows["corpora"].iloc[0]["test"]
        self._has_folds = bool(rows["corpora"].iloc[0]["cross_validated"])
        self._atlas = figures_of_others(verdict.standing.copy_of)

    def open(self, task: Task) -> Gauge:
        figure, compared = task.basis.open, task.in_the_atlas.open
        return Gauge(
            f"{figure.value:.1f}%",
            f"of {self._nouns.counted_by(task)} are missed by every system",
            *self._placed(task, "open", figure, compared, [answers.MUCH_OPEN]),
            self._in_basis(task, figure.value * task.basis.labels / 100, views.OPEN),
        )

    def margin(self, task: Task) -> Gauge:
        margin, limits = task.basis.margin, [answers.NARROW_MARGIN, figures.WIDE_MARGIN]
        figure, compared = (Interval(m, m, m) for m in (margin, task.in_the_atlas.margin))
        return Gauge(
            f"±{margin:.1f}",
            f"points on the best {MEASURES[task.measure]}, {task.basis.best.value:.1f}",
            *self._placed(task, "margin", figure, compared, limits),
        )

    def copied(self) -> Gauge:
        task, limits = self._verdict.tasks[0], [figures.SOME_COPIED, figures.MUCH_COPIED]
        words = "have a near copy in training" if self._has_folds else "are exact or near copies"
        return Gauge(
            f"{task.copied.value:.1f}%",
            f"of test {self._nouns.utterance}s {words}",
            *self._placed(task, "copied", task.copied, task.copied, limits),
            self._leaking(task.copied.value, views.COPY),
        )

    def leaks(self) -> list[Gauge]:
        """The figure behind the answer comes first, since the overview shows only that one."""
        lesser = []
        for share, kind, words in self._lesser_leaks():
            if figures.as_printed(share) >= figures.SOME_COPIED:
                limits, figure = [figures.SOME_COPIED], Interval(share, share, share)
                scale = _scale(figure, [], limits, _SHORTEST["copied"])
                caption = f"of test {self._nouns.utterance}s {words}"
                lesser += [Gauge(f"{share:.1f}%", caption, scale, link=self._leaking(share, kind))]
        is_copied = figures.as_printed(self._verdict.tasks[0].copied.value) >= figures.SOME_COPIED
        return [self.copied(), *lesser] if is_copied else [*lesser, self.copied()]

    def disputed(self, task: Task) -> Gauge | None:
        figure, compared = task.basis.disputed, task.in_the_atlas.disputed
        if pd.isna(figure.value):
            return None
        return Gauge(
            f"{figure.value:.1f}%",
            f"of agreed {self._nouns.counted_by(task)} are labelled otherwise",
            *self._placed(task, "disputed", figure, compared, [figures.MUCH_DISPUTED]),
            self._in_basis(task, figure.value * task.basis.agreed / 100, views.DISPUTED),
        )

    def on_room(self) -> Iterator[tuple[Link, str]]:
        for task in self._verdict.tasks:
            labels = self._nouns.counted_by(task)
            yield self._in_basis(task, task.basis.labels, views.LABELLED), f"{labels} judged"
            if link := self.open(task).link:
                yield link, "missed by all"

    def on_leaks(self) -> Iterator[tuple[Link, str]]:
        yield self._leaking(self._verdict.tasks[0].copied.value, views.COPY), "with a copy"
        for share, kind, caption in self._lesser_leaks():
            yield self._leaking(share, kind), caption

    def on_trust(self) -> Iterator[tuple[Link, str]]:
        for task in self._verdict.tasks:
            labels = self._nouns.counted_by(task)
            yield self._in_basis(task, task.basis.agreed, views.AGREED), f"{labels} agreed on"
            if (gauge := self.disputed(task)) and gauge.link:
                yield gauge.link, "labelled otherwise"

    def _lesser_leaks(self) -> Iterator[tuple[float, str, str]]:
        leakage = self._verdict.leakage
        yield leakage.repeats, views.REPEAT, "repeat an earlier one"
        yield leakage.in_shared_groups, views.LEAK_KINDS[GROUP], "share a document"

    def _leaking(self, share: float, kind: str) -> Link:
        count = share * self._tested / 100
        return self._links.to(count, views.UTTERANCES, split="test", leak=kind)

    def _in_basis(self, task: Task, count: float, kind: str) -> Link:
        return self._links.to(count, views.BASIS[task.measure], kind=kind)

    def _placed(
        self, task: Task, name: str, figure: Interval, compared: Interval, limits: Sequence[float]
    ) -> tuple[Scale, str]:
        """`compared` is the figure as the atlas has it of others, which is with their copies."""
        if not (found := self._verdict.standing.places.get((task.measure, name))):
            return _scale(figure, [], limits, _SHORTEST[name]), ""
        others = self._atlas["" if name == "copied" else task.committee_version, name]
        is_another = task.leaves_out_many_copies and compared != figure
        standing = f"Higher than {found.lower}" if found.lower else "As low as any"
        standing += f" of {found.corpora} in the atlas"
        standing += f" ({compared.value:.1f} with copies)" * is_another
        return _scale(compared, others, limits, _SHORTEST[name]), standing


def _resemblance(use: traffic.RealUse) -> Gauge | None:
    figure = Interval.of(use.figures, "resemblance")
    if pd.isna(figure.value):
        return None
    scale = Scale(*figure, [], [(tick, tick) for tick in (0, traffic.ALIKE_FROM, 100)])
    return Gauge(f"{figure.value:.0f}", "of 100 is its resemblance to the traffic", scale)


def _scale(
    figure: Interval, others: Sequence[float], limits: Sequence[float], shortest: int
) -> Scale:
    """Most corpora have small figures, so the scale goes by square roots, which spreads those."""
    largest = max(figure.value, figure.high, *others, shortest)
    end = next((end for end in (10, 20, 30, 50) if end >= largest), 100)

    def place(value: float) -> float:
        return round(100 * sqrt(max(value, 0) / end), 1)

    ticks = [(place(tick), tick) for tick in (0, *limits, end)]
    own, low, high = map(place, figure)
    return Scale(own, low, high, list(map(place, others)), ticks)
