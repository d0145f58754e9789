"""The verdict's details: its judgements and the tables' main figures, in sentences."""

from collections.abc import Iterator, Mapping

import pandas as pd

from slotgauge._checks.leaks import EXACT, GROUP, NEAR, PATTERN
from slotgauge._measures.phrases import counted, listed
from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._measures.verdict.details import BEATS_RANDOM, Details, Lead
from slotgauge._measures.verdict.judging import Verdict
from slotgauge._measures.verdict.next_steps import Costs
from slotgauge._measures.words.advice import BEYOND_FLAT
from slotgauge._measures.words.causes import FEW_EXAMPLES
from slotgauge._report.wording import (
    MEASURES,
    nouns_for,
    score_change,
    within,
)

_PAIRS_SHOWN = 3
_ERRORS = {
    "missed": "missed",
    "spurious": "spurious",
    "wrong_slot": "with the wrong label",
    "wrong_boundary": "with the wrong boundary",
    "wrong_both": "with both wrong",
}
_LEAKS = {
    EXACT: "an exact copy",
    NEAR: "a near copy",
    PATTERN: "the same words around other values",
    GROUP: "a group of the same name",
}


def details(verdict: Verdict, rows: Tables) -> Iterator[str]:
    judged = verdict.details
    if any(task.basis.labels < task.whole.labels for task in verdict.tasks):
        yield "These details are of the whole test set, of which the answers leave out a part."
    if len(rows["indicators"]):
        yield from _clusters(rows, verdict)
        yield _best_on_spans(rows, judged.lead_on_spans)
        for part in (_errors, _runs, _units, _predictability, _pretraining):
            yield from part(rows)
    if len(rows["intents"]):
        yield _best_on_intents(rows, judged.lead_on_intents)
        yield from _intent_clusters(rows)
        yield from _confused_intents(rows)
    yield from _costs(rows, verdict.costs)
    yield from _more_data(judged)
    yield from _hard_subset(rows, judged)
    yield from _leaks(rows, judged)
    yield from _seeds(rows)


def _clusters(rows: Tables, verdict: Verdict) -> Iterator[str]:
    share, systems = rows["clusters"].set_index("cluster")["share"], len(rows["tagging"])
    slot = nouns_for(rows).slot
    who = {1: "the one system", 2: "both systems"}.get(systems, f"all {systems} systems")
    view, whole = (
        ("In the flat view, ", "that view") if verdict.cautions.flat_view else ("", "the benchmark")
    )
    yield (
        f"{view}{share['AC']:.1f}% of the {rows['clusters']['words'].sum():,} {slot} words in the "
        f"test set are solved: {who} tagged them correctly. The rest is what {whole} has left "
        f"to offer (the indicator I1: {within(rows['indicators'].iloc[0], 'i1')})."
    )
    if systems == 1:
        yield "With one system there is no agreement to measure. Add more for a full verdict."
        return
    differing = rows["clusters"].query("cluster == 'NC'").iloc[0]
    unlabelled = differing["all_words"] - differing["words"]
    use = {
        "labelled": "so these words can still separate systems",
        "unlabelled": f"and {unlabelled:,} unlabelled words also separate them",
        "few": "so little is left to separate systems",
    }[verdict.details.separating_words]
    cause = ", which suggests an unseen name or a wrong label" if share["AE"] else ""
    yield (
        f"On {share['NC']:.1f}% some systems are right and others wrong, {use}. "
        f"On {share['NE']:.1f}% all fail in different ways. "
        f"On {share['AE']:.1f}% all give the same wrong answer{cause}."
    )


def _best_on_spans(rows: Tables, lead: Lead) -> str:
    best = best_of(rows["tagging"], "f1")
    if rows["comparisons"].empty:
        return f"{best['model']} has an F1 of {within(best, 'f1')}."
    sentence = f"The best system is {best['model']} (F1 {within(best, 'f1')}).{_lead(lead)}"
    if pd.notna(gap := rows["indicators"].iloc[0]["detectable_gap"]):
        sentence += f" This test set can detect an F1 gap of about {gap:.1f} points."
    return sentence


def _lead(lead: Lead) -> str:
    """Return sentences that start with a space, or nothing."""
    sentences = f" It ties with {', '.join(lead.tied)}." if lead.tied else ""
    if lead.within_chance:
        sentences += f" Its lead over {', '.join(lead.within_chance)} could be chance."
    elif lead.beaten and not lead.tied:
        sentences += " Its lead over every other is more than chance."
    return sentences


def _errors(rows: Tables) -> Iterator[str]:
    best = best_of(rows["tagging"], "f1")["model"]
    row = rows["errors"][rows["errors"]["model"] == best].iloc[0]
    kinds = [f"{row[kind]:,} {name}" for kind, name in _ERRORS.items() if row[kind]]
    if not kinds:
        return
    sentences = [f"The span errors of {best}: {', '.join(kinds)}."]
    if row["seen_spans"] and row["unseen_spans"]:
        sentences.append(
            f"It finds {row['seen_recall']:.1f}% of the values that training has, and "
            f"{row['unseen_recall']:.1f}% of the {row['unseen_spans']:,} that it lacks."
        )
    if row.get("inner_spans", 0) > 0:
        inner = counted(row["inner_spans"], "span")
        sentences.append(f"It finds {row['inner_recall']:.1f}% of the {inner} inside a longer one.")
    yield " ".join(sentences)


def _runs(rows: Tables) -> Iterator[str]:
    for row in rows["tagging"].query("runs > 1").itertuples():
        yield (
            f"{row.model} has {row.runs} runs, with a mean F1 of {row.f1:.1f} and a standard "
            f"deviation of {row.f1_sd:.1f}. Its tests allow for that. Its most typical run votes."
        )


def _units(rows: Tables) -> Iterator[str]:
    row = rows["indicators"].iloc[0]
    units = {
        "group": "groups (documents, dialogues or long texts), each taken whole",
        "utterance": f"different {nouns_for(rows).utterance}s, each with its copies",
    }
    yield f"The intervals and tests rest on {row['units']:,} {units[row['unit']]}."


def _predictability(rows: Tables) -> Iterator[str]:
    row = rows["indicators"].iloc[0]
    figures = (
        f"On {nouns_for(rows).utterance}s new to it, it errs on {row['i2_grouped']:.1f}%, against "
        f'{row["i2_always_ac"]:.1f}% for always answering "solved"'
    )
    worth = (
        "so part of the difficulty is predictable"
        if row["i2_beats_always_ac"]
        else "which is no clear gain, so I2 adds little to I1 here"
    )
    yield (
        f"A classifier that sees only the corpus misjudges how systems fare on {row['i2']:.1f}% of "
        f"all words (the indicator I2: {within(row, 'i2')}; higher is harder). {figures}, {worth}."
    )


def _pretraining(rows: Tables) -> Iterator[str]:
    rescued = rows["committee"].set_index("left_out")["rescues"].dropna()
    scores = rows["tagging"].set_index("model")["f1"]
    for member in rescued.index.intersection(pd.Index(rows["pretrained"]["member"])):
        yield (
            f"With pretraining, {member} gets right {rescued[member]:.0f}% of the "
            f"{nouns_for(rows).slot} words that defeat all other systems. Its F1 is "
            f"{scores[member]:.1f}, against {scores.drop(member).max():.1f} for the best of them."
        )


def _best_on_intents(rows: Tables, lead: Lead) -> str:
    best = best_of(rows["intents"], "accuracy")
    sentence = (
        f"The best system on intents is {best['model']} (accuracy {within(best, 'accuracy')}; "
        f"macro F1 {best['macro_f1']:.1f}).{_lead(lead)}"
    )
    if pd.notna(best["frame_accuracy"]):
        sentence += (
            f" With the spans of {best['tagger']}, it has the intent and every slot right in "
            f"{best['frame_accuracy']:.1f}% of utterances."
        )
    return f"{sentence} Always giving training's commonest intent scores {best['commonest']:.1f}."


def _intent_clusters(rows: Tables) -> Iterator[str]:
    clusters = rows["intent_clusters"].set_index("cluster")
    share, judged = clusters["share"], clusters["utterances"].sum()
    sentences = []
    if len(rows["intents"]) > 1:
        sentences.append(
            f"All {len(rows['intents'])} systems get the intent of {share['AC']:.1f}% of "
            f"{counted(judged, 'test utterance')}. On {share['NC']:.1f}% some are right and others "
            f"wrong, on {share['NE']:.1f}% all fail in different ways, and on {share['AE']:.1f}% "
            "all give the same wrong intent."
        )
    if without := rows["corpora"].iloc[0]["test"] - judged:
        sentences.append(f"This leaves out {counted(without, 'test utterance')} with no intent.")
    if sentences:
        yield " ".join(sentences)


def _confused_intents(rows: Tables) -> Iterator[str]:
    best, cells = best_of(rows["intents"], "accuracy")["model"], rows["intent_confusion"]
    pairs = [
        f'{row.intent} for {row.predicted} ({row.utterances}, as in "{row.example!s:.60}")'
        for row in cells[cells["model"] == best].head(_PAIRS_SHOWN).itertuples()
    ]
    if pairs:
        yield f"Most often, {best} mistakes {'; '.join(pairs)}."


def _hard_subset(rows: Tables, judged: Details) -> Iterator[str]:
    size, checks = rows["corpora"].iloc[0], rows["hard_subset"]
    if not size["hard"]:
        return
    utterance = nouns_for(rows).utterance
    sentence = f"{size['hard']:,} of {size['test']:,} test {utterance}s form the hard subset."
    if checks.empty:
        yield f"{sentence} Checking it takes at least four systems."
        return
    yield (
        f"{sentence} Chosen without two systems, it told those two apart better than "
        f"{BEATS_RANDOM}% of random subsets of its size for {judged.pairs_better_separated} of "
        f"{len(checks)} pairs."
    )


def _seeds(rows: Tables) -> Iterator[str]:
    spread, word = rows["spread"].set_index("measure"), f"{nouns_for(rows).slot} word"
    if len(spread) and spread["mean"]["same_cluster"] == 100:
        yield f"The seed changed no {word}'s cluster. Only the neural taggers take a seed."
    elif len(spread):
        i1, kept = spread.to_dict("index")["i1"], spread["mean"]["same_cluster"]
        yield (
            f"Over {i1['seeds']} seeds, I1 ran from {i1['min']:.1f} to {i1['max']:.1f}, and "
            f"{word}s kept their clusters {kept:.0f}% of the time."
        )


def _costs(rows: Tables, costs_by_kind: Mapping[str, Costs]) -> Iterator[str]:
    for kind, (model, costliest, scarce, beyond_flat) in costs_by_kind.items():
        thing, score = (nouns_for(rows).slot_name, "F1") if kind == "slot" else (kind, "accuracy")
        if each := [
            f"{label.name} ({label.at_stake:.1f} points, {label.train_examples:,} in training)"
            for label in costliest
        ]:
            yield f"The {thing}s that cost {model} most {score}: {'; '.join(each)}."
        if beyond_flat:
            yield f"Most of its errors on {listed(beyond_flat)} call for {BEYOND_FLAT}."
        if scarce:
            some = counted(len(scarce), thing)
            yield f"Training has under {FEW_EXAMPLES} examples of {some}: {listed(scarce)}."


def _more_data(judged: Details) -> Iterator[str]:
    for measure, model, gain, would_help in judged.more_data:
        if gain is None:
            yield "The training split is too small for a learning curve."
            return
        yield (
            f"The second half of the training data changed the {MEASURES[measure]} of {model} by "
            f"{gain.value:+.1f} (95% interval {gain.low:+.1f} to {gain.high:+.1f}), so more data "
            f"{'would probably' if would_help else 'may not'} help."
        )


def _leaks(rows: Tables, judged: Details) -> Iterator[str]:
    size = rows["corpora"].iloc[0]
    tested = counted(size["test"], f"test {nouns_for(rows).utterance}")
    for split, counts, flatters_systems in judged.leaks:
        where = "the other folds" if size["cross_validated"] else f"the {split} split"
        kinds = [f"{name} for {counts[kind]:,}" for kind, name in _LEAKS.items() if kind in counts]
        sentence = f"Of {tested}, there is in {where} {', '.join(kinds)}."
        if flatters_systems:
            share = counts[EXACT] / size["test"]
            sentence += f" So {share:.0%} are also in training, which flatters systems."
        yield sentence
    if changes := "; ".join(map(score_change, judged.without_copies)):
        yield f"Without the copies, {changes}. tables/leaks.tsv lists them."
