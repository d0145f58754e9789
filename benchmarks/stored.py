"""Ranking a finished audit's suspects again, by today's code, from its members' stored outputs."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from slotgauge._model.scope import scope_of
from slotgauge._model.tasks import audit_jobs, places, tested_by, training_jobs
from slotgauge._results import layout
from slotgauge._suspects.intents.doubts import with_rejection
from slotgauge._workflow.stages import intent_suspects, suspects
from slotgauge._workflow.stages.stored_outputs import load_by_member


def output_files(results, jobs, kind="seed*"):
    """Return each member's newest file for each job. The classifiers' `kind` is `intents`."""
    members = sorted({file.parents[1] for file in results.folder.glob(f"work/*/*/{kind}/*.npz")})
    return {
        member.name: {job: max(member.glob(f"{kind}/{job}.*.npz"), key=_written) for job in jobs}
        for member in members
        if jobs
    }


def vector_files(results):
    return sorted(results.folder.glob("work/*/encoder/vectors.*.npy"), key=_written)[-1:]


def held_out_probabilities(results, split, of_intents=False):
    """Return each member's probabilities for a split that it was not trained on."""
    corpus = results.corpus()
    jobs = audit_jobs(corpus) if split == "test" else training_jobs(corpus)
    files = output_files(results, jobs, "intents" if of_intents else "seed*")
    indices, place_of = tested_by(jobs), places(corpus)
    rows = np.array([place_of[index][0] == split for index in indices])
    if not of_intents:
        rows = rows.repeat([len(corpus.utterances[index].words) for index in indices])
    tables = {
        name: with_rejection(output, scope_of(corpus)) if of_intents else output.tag_probabilities
        for name, output in load_by_member(files, corpus, jobs).items()
    }
    return {name: one._replace(table=one.table[rows]) for name, one in tables.items()}


def span_suspects(results):
    """Return what `results.suspects()` would be after a new audit."""
    return _ranked(results, suspects, "seed*", vectors=vector_files(results))


def wrong_intents(results):
    """Return what `results.intent_suspects()` would be after a new audit."""
    return _ranked(results, intent_suspects, "intents")


def scores_by_utterance(suspects, split, size):
    """A conflict is one question about all its copies, so a reviewer meets them all there."""
    scores = suspects[suspects.split == split].groupby("utterance").score.max()
    scores = scores.reindex(range(size)).fillna(0).to_numpy(float, copy=True)
    copies = suspects["copies"][suspects.conflict.notna()].explode()
    scores[[copy["utterance"] for copy in copies if copy["split"] == split]] = 1
    return scores


def _ranked(results, stage, kind, **inputs):
    corpus, [name] = results.corpus(), results.manifest["settings"]["corpora"]
    work = results.folder / "work" / name
    if stage is suspects:
        inputs["plan"] = work / "plan.json"
    with TemporaryDirectory() as scratch:
        stage.run(
            corpus=results.folder / layout.corpus_folder(name) / layout.CORPUS,
            answers=work / "answers",
            tested=output_files(results, audit_jobs(corpus), kind),
            training=output_files(results, training_jobs(corpus), kind),
            out=(out := Path(scratch, "suspects.parquet")),
            **inputs,
        )
        return pd.read_parquet(out)


def _written(file):
    return file.stat().st_mtime
