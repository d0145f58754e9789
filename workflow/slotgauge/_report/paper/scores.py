"""The systems' scores, with the marks of the audit's own tests, and the best one's by label."""

from collections.abc import Iterator, Sequence

import pandas as pd

from slotgauge._measures.phrases import joined
from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._report.paper.table import DAGGER, Block, Cell, Row, Table
from slotgauge._report.wording import Nouns
from slotgauge._stats.resampling import LEVEL

_ON_SPANS = {"precision": "P", "recall": "R", "f1": "F1"}


def baselines(rows: Tables, nouns: Nouns, ignored: Sequence[str]) -> Table:
    blocks, intents, rejection = [], rows["intents"], rows["rejection"]
    if len(tagging := rows["tagging"]):
        blocks.append(_block(nouns.values.capitalize(), tagging, _ON_SPANS, rows["comparisons"]))
    if len(intents):
        columns = {"macro_f1": "Macro", "accuracy": "Acc."}
        if len(rejection) and rejection["out_of_scope_recall"].notna().any():
            intents = intents.merge(rejection[["model", "out_of_scope_recall"]], how="left")
            columns = {"out_of_scope_recall": "OOS", **columns}
        blocks.append(_block("Intents", intents, columns, rows["intent_comparisons"]))
    if len(rejection) and rejection["accuracy_before_rejection"].notna().any():
        in_scope = rejection.merge(intents[["model", "runs"]])
        tests = rows["rejection_comparisons"].query("compared == 'in scope'")
        blocks.append(_block("In scope", in_scope, {"accuracy_before_rejection": "Acc."}, tests))
    return Table(blocks, list(_caption(rows, blocks, ignored)))


def _block(title: str, scores: pd.DataFrame, columns: dict[str, str], tests: pd.DataFrame) -> Block:
    """The last of the `columns` is the measure that was tested."""
    *others, measure = columns
    best, told_apart = best_of(scores, measure), tests[tests["significant"].astype(bool)]
    below_best = set(told_apart.loc[told_apart["model"] == best["model"], "other"])
    lines: list[Row] = []
    for row in scores.sort_values(measure, ascending=False, kind="stable").to_dict("records"):
        is_best = len(scores) > 1 and row[measure] == best[measure]
        low, high = row[f"{measure}_low"], row[f"{measure}_high"]
        lines.append(
            [
                row["model"] + (f" ({row['runs']} runs)" if row["runs"] > 1 else ""),
                *(_figure(row[column]) for column in others),
                Cell(_figure(row[measure]), is_best, has_dagger=row["model"] in below_best),
                f"({_figure(low)}, {_figure(high)})" if pd.notna(low) else "",
            ]
        )
    return Block([title, *columns.values(), "95% CI"], [lines])


def _caption(rows: Tables, blocks: list[Block], ignored: Sequence[str]) -> Iterator[str]:
    headings = {heading for block in blocks for heading in block.headings}
    corpus, tagging = rows["corpora"].iloc[0], rows["tagging"]
    yield "Scores in percent on all test examples, with 95% confidence intervals (CI)."
    if corpus["cross_validated"]:
        yield "Cross-validation tests each example once."
    if len(tagging) and tagging["matched_by"].eq("values").any():
        yield "Precision (P), recall (R) and F1 compare labelled values, wherever they stand."
    elif len(tagging):
        yield "Precision (P), recall (R) and F1 are micro-averaged over exact spans."
    if len(tagging) and corpus["nested"] > 0:
        yield "Nested spans count too."
    if len(tagging) and ignored:
        yield f"Spans labelled {joined(ignored)} are not scored."
    if "Macro" in headings:
        yield "Acc. is accuracy, and Macro is the mean of each intent's F1."
    if "OOS" in headings:
        yield "OOS is the recall of what is out of scope, which counts as one intent."
    if "In scope" in headings:
        yield "Accuracy in scope is taken before any rejection."
    if tagging["runs"].gt(1).any() or rows["intents"]["runs"].gt(1).any():
        yield "A system with several runs has their mean."
    if any(len(block.parts[0]) > 1 for block in blocks):
        yield "The best score is bold."
        yield (
            f"{DAGGER} marks one that is significantly below it: p is under {LEVEL} in a paired "
            "test, with Holm's correction for all pairs of systems."
        )
    if rows["headline"]["unit"].eq("group").any():
        yield "Intervals and tests keep each document or dialogue whole."


def by_label(rows: Tables, nouns: Nouns, most: int) -> Table:
    best = rows["headline"].query("measure == 'f1'")["model"]
    slots = rows["slots"][rows["slots"]["model"].isin(best)].query("test_spans > 0")
    commonest = slots.sort_values("test_spans", ascending=False, kind="stable").head(most)
    lines: list[Row] = [
        [row["slot"], f"{row['test_spans']:,}", *(_figure(row[column]) for column in _ON_SPANS)]
        for row in commonest.to_dict("records")
    ]
    headings = [nouns.slot_name.capitalize(), "Spans", *_ON_SPANS.values()]
    caption = ["The best system's precision (P), recall (R) and F1 for each label."]
    if rows["tagging"].loc[rows["tagging"]["model"].isin(best), "runs"].gt(1).any():
        caption.append("Of several runs, the most typical one is shown.")
    if len(commonest) < len(slots):
        caption.append(f"These are the {len(commonest)} commonest of {len(slots)} labels.")
    return Table([Block(headings, [lines])], caption)


def _figure(value: float) -> str:
    return "" if pd.isna(value) else f"{value:.1f}"
