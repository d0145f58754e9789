"""What a judge does for the ranking of suspects, by average precision over utterances.

python benchmarks/judge.py [simulated] [real] [--stored]

`simulated` tries judges of known quality on the development corpora, where the constants of
_suspects/trust.py were chosen. `real` reads a language model's answers, from `judged/` beside the
corrected corpora.
"""

import sys

import numpy as np
import pandas as pd
from scipy.special import expit, ndtri
from sklearn.metrics import average_precision_score

from corrected import INTENT_PAIRS, PAIRS, audit_of, corrections
from slotgauge._io.catalog.published import cache_folder
from slotgauge._judge.answers import checked
from slotgauge._judge.files import AnswerFile
from slotgauge._judge.subjects import Subjects
from slotgauge._report.markup import markdown
from slotgauge._suspects.judged import with_answers
from slotgauge._suspects.trust import trust_in
from stored import scores_by_utterance, span_suspects, wrong_intents

QUESTIONS, DECISIONS, TRIALS, TOP = 200, 30, 100, 50
# The chance that a judge puts a wrong utterance above a right one: its AUROC.
QUALITIES = {"contrary": 0.2, "random": 0.5, "fair": 0.7, "good": 0.8, "excellent": 0.9}


def truth_and_suspects(name, results, split):
    corpus = results.corpus()
    corrected = corrections(name, corpus)[split]
    original = corpus.split(split) or corpus.utterances
    pairs = zip(original, corrected, strict=True)
    is_wrong = np.array([(a.spans, a.intent) != (b.spans, b.intent) for a, b in pairs])
    return is_wrong, wrong_intents(results) if name in INTENT_PAIRS else span_suspects(results)


def truth_and_scores(name, split):
    is_wrong, suspects = truth_and_suspects(name, audit_of(name), split)
    return is_wrong, scores_by_utterance(suspects, split, len(is_wrong))


def answers_from(file, corpus):
    """Read the file as `review answers` does."""
    subjects = Subjects(corpus)
    taken = AnswerFile(file, "utf-8", subjects, {}, {})
    assert not taken.problems, taken.problems
    fields_at = {subjects.index_of[id_]: fields for id_, fields in taken.answers.items()}
    return {subjects.places[n]: checked(its, subjects, n).answer for n, its in fields_at.items()}


def simulated_answers(quality, is_wrong, committee, random):
    """Only the committee's likeliest are answered. A random judge's answers are uniform."""
    asked = np.argsort(-np.where(committee < 1, committee, 0), kind="stable")[:QUESTIONS]
    answers = np.full(len(is_wrong), np.nan)
    opinions = np.sqrt(2) * ndtri(quality) * is_wrong[asked] + random.normal(size=len(asked))
    answers[asked] = expit(1.7 * opinions)
    return answers


def reviewed(is_wrong, committee, answers):
    """Return the average precision at first, and as a reviewer meets the utterances.

    The reviewer always takes the likeliest, and the trust is learnt from the first decisions.
    """
    asked, outcomes = ~np.isnan(answers), np.full(len(answers), np.nan)
    turns, rankings = np.zeros(len(answers)), []
    for turn in range(DECISIONS + 1):
        trust = trust_in(committee[asked], answers[asked], outcomes[asked])
        rankings.append(trust.scores(committee, answers))
        likeliest = np.argmax(np.where(turns > 0, -1, rankings[-1]))
        outcomes[likeliest], turns[likeliest] = is_wrong[likeliest], DECISIONS + 2 - turn
    orders = {"at first": rankings[0], "as met": rankings[-1] + turns, "after 30": rankings[-1]}
    figures = {name: average_precision_score(is_wrong, order) for name, order in orders.items()}
    return figures | {"weight": trust.weight}


def trials(quality, is_wrong, committee, count=TRIALS):
    random = np.random.default_rng(1)
    answers = (simulated_answers(quality, is_wrong, committee, random) for _ in range(count))
    table = pd.DataFrame(reviewed(is_wrong, committee, one) for one in answers)
    table.iloc[:, :3] -= average_precision_score(is_wrong, committee)
    return table


def simulated():
    corpora = [
        truth_and_scores(name, pair.developed_on[0])
        for name, pair in (PAIRS | INTENT_PAIRS).items()
        if pair.developed_on
    ]
    rows = {}
    for judge, quality in QUALITIES.items():
        means = pd.DataFrame(trials(quality, *corpus, count=20).mean() for corpus in corpora)
        rows[judge] = {**means.mean(), "as met, worst corpus": means["as met"].min()}
    _show(pd.DataFrame(rows).T, "judge")


def real():
    rows, at_random = {}, {}
    for file in sorted((cache_folder().resolve().parent / "judged").glob("*.jsonl")):
        results = audit_of(file.stem)
        is_wrong, suspects = truth_and_suspects(file.stem, results, "test")
        [judged] = with_answers([suspects], answers_from(file, results.corpus()))
        committee, both = (
            scores_by_utterance(table, "test", len(is_wrong)) for table in (suspects, judged)
        )
        judge = judged.groupby("utterance").judge.max().reindex(range(len(is_wrong))).to_numpy()
        alone = np.where(np.isnan(judge), committee, 1 + judge)
        orders = {"committee": committee, "judge": alone, "both": both}
        rows[file.stem] = {
            **{name: average_precision_score(is_wrong, one) for name, one in orders.items()},
            "both, as met": reviewed(is_wrong, committee, judge)["as met"],
            **{f"top 50, {n}": is_wrong[np.argsort(-one)[:TOP]].sum() for n, one in orders.items()},
        }
        table = trials(QUALITIES["random"], is_wrong, committee)
        within = (table[["as met", "after 30"]] >= -0.03).mean().add_prefix("within 0.03, ")
        at_random[file.stem] = {**table.mean(), **within}
    _show(pd.DataFrame(rows).T, "corpus")
    _show(pd.DataFrame(at_random).T, "random answers")


def _show(table, heading):
    print(markdown(table.map("{:.3g}".format).rename_axis(heading).reset_index()))


if __name__ == "__main__":
    parts = [part for part in (simulated, real) if part.__name__ in sys.argv]
    for part in parts or (simulated, real):
        part()
