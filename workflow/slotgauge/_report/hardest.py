"""Which of several corpora is the hardest."""

from collections.abc import Sequence

import pandas as pd

from slotgauge._report.wording import Tables, headlines, rows_of, systems_in

_LABELS = {"f1": "labelled spans", "accuracy": "intents"}


def comparison(tables: Tables, left_out: Sequence[str] = ()) -> list[str]:
    """Corpora are compared only if their verdicts rest on the same systems and the same task."""
    sentences = [f"Left out, as their audits failed: {', '.join(left_out)}."] if left_out else []
    leads = []
    for corpus in tables["corpora"]["corpus"]:
        rows = rows_of(tables, corpus)
        systems = ", ".join(sorted(systems_in(rows)["model"]))
        leads.append({**headlines(rows)[0], "corpus": corpus, "systems": systems})
    groups = [alike for _, alike in pd.DataFrame(leads).groupby(["measure", "systems"], sort=False)]
    for alike in groups:
        if len(alike) > 1:
            among = f"Of {_joined(alike['corpus'].tolist())}, " if len(groups) > 1 else ""
            sentences.append(among + _order(alike))
    if len(groups) > 1:
        sentences.append(
            "The corpora were not all judged by the same systems on the same task. Compare only "
            "those that were."
        )
    return sentences


def _order(alike: pd.DataFrame) -> str:
    ordered = alike.sort_values("open", ascending=False, kind="stable").to_dict("records")
    first = ordered[0]
    level = [one["corpus"] for one in ordered if one["open"] == first["open"]]
    others, is_tied = ordered[len(level) :], len(level) > 1
    place, its = ("are equally hard", "their") if is_tied else ("is the hardest", "its")
    sentence = (
        f"{_joined(level)} {place}: {first['open']:.1f}% of {its} {_LABELS[first['measure']]} are "
        "missed by every system."
    )
    if rest := ", ".join(f"{other['corpus']} ({other['open']:.1f}%)" for other in others):
        sentence += f" Then come{'s' if len(others) == 1 else ''} {rest}."
    if near := [one["corpus"] for one in others if one["open_high"] >= first["open_low"]]:
        sentence += f" {its.capitalize()} lead over {_joined(near)} could be chance."
    return sentence


def _joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
