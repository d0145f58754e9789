"""A corpus's whole verdict, and which of several corpora is the hardest."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict import answers
from slotgauge._measures.verdict.cautions import Cautions, cautions
from slotgauge._measures.verdict.details import Details, details
from slotgauge._measures.verdict.figures import Headline, headlines
from slotgauge._measures.verdict.next_steps import Advice, Step, advice, first_step
from slotgauge._measures.verdict.unevenness import Unevenness, unevenness

# Other corpora's values, by committee and figure. `copied` needs no committee, and has "".
Atlas = Mapping[tuple[str, str], Sequence[float]]
Lacking = Literal["intents", "this committee", "values", "nested spans"]

FEWEST_IN_THE_ATLAS = 10  # for a place among them to mean anything


class Verdict(NamedTuple):
    """`headline` is what is judged: spans or intents. `others` has the other, if it was audited."""

    worth: Literal["too hard", "solved", "with care", "worth using"]
    headline: Headline
    others: list[Headline]
    systems: list[str]
    room: answers.Room
    separation: answers.Separation
    leakage: answers.Leakage
    trust: answers.Trust
    first_step: Step
    advice: dict[str, Advice]
    cautions: Cautions
    unevenness: Unevenness
    details: Details
    atlas_lacks: Lacking | None


class Hardest(NamedTuple):
    """Corpora that were judged alike: those with the highest `open`, then the rest in order."""

    corpora: list[str]
    hardest: list[str]
    rest: list[str]
    within_chance: list[str]


def judge(rows: Tables, atlas: Atlas) -> Verdict:
    """`rows` holds one corpus's rows of each table."""
    headline, *others = headlines(rows)
    systems = rows["tagging" if headline.is_on_spans else "intents"]
    its_cautions, its_advice = cautions([headline, *others], rows), advice(rows)
    lacking, uneven = _what_the_atlas_lacks(headline, its_cautions), unevenness(headline, rows)

    def place(figure: str, value: float) -> answers.AtlasPlace | None:
        needs_committee = figure != "copied"
        values = atlas.get((headline.committee if needs_committee else "", figure), ())
        if len(values) < FEWEST_IN_THE_ATLAS or (needs_committee and lacking):
            return None
        return answers.AtlasPlace(sum(other < round(value, 2) for other in values), len(values))

    return Verdict(
        worth=_worth(headline),
        headline=headline,
        others=others,
        systems=systems["model"].tolist(),
        room=answers.room(headline, place),
        separation=answers.separation(headline, systems, rows, place),
        leakage=answers.leakage(headline, rows, place),
        trust=answers.trust(headline, uneven.is_large, place),
        first_step=first_step(headline, rows, its_advice),
        advice=its_advice,
        cautions=its_cautions,
        unevenness=uneven,
        details=details(rows),
        atlas_lacks=lacking,
    )


def _worth(headline: Headline) -> Literal["too hard", "solved", "with care", "worth using"]:
    if headline.is_too_hard:
        return "too hard"
    if headline.is_solved:
        return "solved"
    return "with care" if headline.is_leaky or headline.is_too_small else "worth using"


def _what_the_atlas_lacks(headline: Headline, its_cautions: Cautions) -> Lacking | None:
    """The atlas counts flat spans. Most members miss inner ones, which would skew a place."""
    if not headline.is_on_spans:
        return "intents"
    if not headline.committee:
        return "this committee"
    if its_cautions.scored_by:
        return "values"
    return "nested spans" if its_cautions.flat_view and its_cautions.flat_view.left_out else None


def hardest(verdicts: Mapping[str, Verdict]) -> list[Hardest]:
    """Corpora are compared only if their verdicts rest on the same systems and the same task."""
    alike: dict[object, list[str]] = {}
    for name, verdict in verdicts.items():
        task = verdict.headline.measure, verdict.cautions.scored_by
        alike.setdefault((*task, *sorted(verdict.systems)), []).append(name)
    opens = {name: verdict.headline.open for name, verdict in verdicts.items()}
    orders = []
    for corpora in alike.values():
        ordered = sorted(corpora, key=lambda name: -opens[name].value)
        top = opens[ordered[0]]
        level = [name for name in ordered if opens[name].value == top.value]
        rest = ordered[len(level) :]
        orders.append(Hardest(corpora, level, rest, [n for n in rest if opens[n].high >= top.low]))
    return orders
