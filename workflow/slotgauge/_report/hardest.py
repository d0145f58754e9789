"""The words that compare several corpora."""

from collections.abc import Iterator, Mapping, Sequence

from slotgauge._measures.verdict.judging import Hardest, Verdict, hardest

_LABELS = {"f1": "labelled spans", "accuracy": "intents"}


def comparison(verdicts: Mapping[str, Verdict], left_out: Sequence[str] = ()) -> Iterator[str]:
    if left_out:
        yield f"Left out, as their audits failed: {', '.join(left_out)}."
    orders = hardest(verdicts)
    for order in orders:
        if len(order.corpora) > 1:
            among = f"Of {_joined(order.corpora)}, " if len(orders) > 1 else ""
            yield among + _in_words(order, verdicts)
    if len(orders) > 1:
        yield (
            "The corpora were not all judged by the same systems on the same task. Compare only "
            "those that were."
        )


def _in_words(order: Hardest, verdicts: Mapping[str, Verdict]) -> str:
    top, is_tied = verdicts[order.hardest[0]].headline, len(order.hardest) > 1
    place, its = ("are equally hard", "their") if is_tied else ("is the hardest", "its")
    sentence = (
        f"{_joined(order.hardest)} {place}: {top.open.value:.1f}% of {its} {_LABELS[top.measure]} "
        "are missed by every system."
    )
    if rest := [f"{name} ({verdicts[name].headline.open.value:.1f}%)" for name in order.rest]:
        sentence += f" Then come{'s' if len(rest) == 1 else ''} {', '.join(rest)}."
    if order.within_chance:
        sentence += f" {its.capitalize()} lead over {_joined(order.within_chance)} could be chance."
    return sentence


def _joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
