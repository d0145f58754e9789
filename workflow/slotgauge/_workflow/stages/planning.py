"""plan.json: what the rules need to know of a corpus, before any of its jobs can be named."""

from collections.abc import Mapping
from typing import Any

from slotgauge._checks.fitness import require_large_enough, why_not_intents, why_not_spans
from slotgauge._checks.language import is_english
from slotgauge._errors import SlotgaugeError
from slotgauge._files import value_sha256
from slotgauge._model.corpus import Corpus, slots_in
from slotgauge._model.intents import intent_counts
from slotgauge._model.outputs import Systems, with_intents, with_spans
from slotgauge._model.passages import passages_of
from slotgauge._model.scope import scope_of
from slotgauge._model.tasks import (
    Jobs,
    audit_jobs,
    require_groups,
    sentences_of,
    smaller_jobs,
    tasks_of,
    tested,
    training_jobs,
    word_count,
)
from slotgauge._model.training_sizes import DIVISORS


def plan_for(corpus: Corpus, systems: Systems, request: Mapping[str, Any]) -> dict[str, Any]:
    """Refuse a corpus if neither its spans nor its intents can be audited."""
    no_spans = _why_not_spans(corpus, systems, request)
    no_intents = _why_not_intents(corpus, systems, request, has_spans=not no_spans)
    has_intents = bool(intent_counts(corpus.utterances))
    if no_spans and no_intents:
        also = f" Its intents cannot be audited either: {no_intents}" if has_intents else ""
        raise SlotgaugeError(no_spans + also)
    require_large_enough(corpus, 0 if no_spans else request["folds"])
    if request.get("unit") == "group":
        require_groups(tested(corpus))
    curve = {
        divisor: _digests(corpus, jobs)
        for divisor in (DIVISORS if request["learning_curve"] else ())
        if _can_learn(corpus, jobs := smaller_jobs(corpus, divisor), not no_spans, not no_intents)
    }
    return {
        "audits_spans": not no_spans,
        "audits_intents": not no_intents,
        "spans_left_out": no_spans,
        "intents_left_out": no_intents if has_intents else None,
        "audit": _digests(corpus, audit_jobs(corpus)),
        "training": _digests(corpus, training_jobs(corpus)),
        "curve": curve,
        "out_of_scope": scope_of(corpus).labels,
        "is_english": is_english(corpus.utterances),
        "sentences": value_sha256(sentences_of(corpus)),
        "passages": value_sha256(passages_of(corpus)),
        "words": word_count(corpus.utterances),
        "test_words": word_count(tested(corpus)),
        "tags": max(
            len({tag for utterance in corpus.utterances for tag in utterance.tags}),
            0 if no_intents else len(intent_counts(corpus.utterances)),
        ),
    }


def _why_not_spans(corpus: Corpus, systems: Systems, request: Mapping[str, Any]) -> str | None:
    if reason := why_not_spans(corpus, request["suspects"] == "all"):
        return reason
    return None if request["has_taggers"] or with_spans(systems) else "no system gives spans."


def _why_not_intents(
    corpus: Corpus, systems: Systems, request: Mapping[str, Any], has_spans: bool
) -> str | None:
    """If the request's `intents` is None, they are audited only where spans cannot be."""
    if reason := why_not_intents(corpus, request["suspects"] == "all"):
        return reason
    if request["intents"] is False or (request["intents"] is None and has_spans):
        return "that is switched off. Give --intents, or set `intents: true`."
    return None if request["has_classifiers"] or with_intents(systems) else "no system gives them."


def _can_learn(corpus: Corpus, jobs: Jobs, spans: bool, intents: bool) -> bool:
    parts = [task.utterances(corpus).train for task in tasks_of(jobs)]
    lacks_spans, lacks_intents = (not all(map(found, parts)) for found in (slots_in, intent_counts))
    return not (spans and lacks_spans) and not (intents and lacks_intents)


def _digests(corpus: Corpus, jobs: Jobs) -> dict[str, str]:
    return {
        job: value_sha256([task.digest(corpus) for task in tasks.values()])
        for job, tasks in jobs.items()
    }
