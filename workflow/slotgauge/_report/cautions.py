"""The words of a verdict's cautions, which the page never folds away."""

from collections.abc import Iterator

from slotgauge._measures.verdict.cautions import FEW_UNITS
from slotgauge._measures.verdict.judging import Verdict
from slotgauge._report.wording import Nouns, counted


def alerts(verdict: Verdict) -> Iterator[str]:
    for member, why in verdict.cautions.members_left_out.items():
        yield (
            f"The pretrained member {member} was left out: {why}. The others "
            "are much weaker on a small corpus, so this verdict may blame the corpus for their "
            "errors. Run the same command with a network, or give a model's folder with --encoder."
        )


def warnings(verdict: Verdict, nouns: Nouns) -> Iterator[str]:
    headline, cautions = verdict.headline, verdict.cautions
    if cautions.why_spans_left_out:
        yield f"Only its intents were audited, because {cautions.why_spans_left_out}"
    if cautions.few_spans is not None:
        spans = counted(cautions.few_spans, "labelled span")
        yield f"The test set has only {spans}, so these answers are about its intents."
    if flat := cautions.flat_view:
        inside = f"the corpus has {counted(flat.nested, 'span')} inside a longer one"
        yield (
            f"Its spans are not flat: {inside if flat.nested else 'some overlap or have gaps'}. "
            "The paper's members and the word clusters (I1, I2) use the flat view, which leaves "
            f"out {flat.left_out:,} of the test set's {flat.spans:,} spans. Every figure on spans "
            "counts all of them."
        )
    if repeated := cautions.repeated_values:
        yield (
            f"{repeated.share:.0f}% of the unsolved {nouns.slot} words belong to just "
            f'{counted(repeated.values, "repeated value")}, such as "{repeated.example}". '
            "The intervals count each repeat as new evidence, so with other values the figures "
            "could move further than they say."
        )
    if cautions.has_few_units:
        units = "groups" if headline.unit == "group" else f"different {nouns.utterance}s"
        yield (
            f"The test set has too few {units} to trust the intervals. By their "
            f"{nouns.counted_by(headline)}, its {headline.units:,} are worth "
            f"{headline.effective_units:.0f} of equal size, and {FEW_UNITS} are needed."
        )
    if cautions.why_intents_left_out:
        yield f"Its intents were not audited: {cautions.why_intents_left_out}"
    if cautions.is_cross_validated:
        sentence = "The corpus has no test split, so cross-validation stands in for one."
        if given := cautions.flattered_systems:
            sentence += f" That does not cover {given}: a system trained on this file is flattered."
        yield sentence
