"""A data set's card: the header that the Hugging Face Hub reads, and then each corpus's audit."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import yaml

from slotgauge._checks.kinds import NER, SLOTS
from slotgauge._io.catalog.listing import KnownCorpus
from slotgauge._report.markup import markdown_text, on_one_line
from slotgauge._report.paper.statistics import Size
from slotgauge._report.paper.table import Table, as_markdown
from slotgauge._report.verdict import WordedVerdict
from slotgauge._version import __version__

# The Hub's names for sizes, by the number of examples that each stays under.
_SIZES = {10**3: "n<1K", 10**4: "1K<n<10K", 10**5: "10K<n<100K", 10**6: "100K<n<1M"}
_LARGEST = "1M<n<10M"
_TO_THE_PLAN = re.compile(r"See steps? [\d, and]+ of the plan\. ?")
_ESCAPED_COMMAND = re.compile(r"\\`(slotgauge [a-z ]+)\\`")


class Audited(NamedTuple):
    """`published` is the catalog's entry, if the corpus is that one or a copy of it."""

    name: str
    kind: str | None
    size: Size
    published: KnownCorpus | None
    verdict: WordedVerdict
    statistics: Table
    baselines: Table


def card(corpora: Sequence[Audited]) -> str:
    fields = _header(corpora)
    # The catalog's terms are prose with conditions, which no name of a licence stands for.
    unknown = " and ".join(key for key in ("license", "language") if key not in fields)
    header = yaml.safe_dump(fields, allow_unicode=True, sort_keys=False)
    note = f"# Add the {unknown}, which an audit cannot tell.\n"
    return "\n".join([f"---\n{header}{note}---\n", *map(_section, corpora)])


def _header(corpora: Sequence[Audited]) -> dict[str, Any]:
    has_spans = any(one.size.spans for one in corpora)
    has_entities = any(one.size.spans and one.kind == NER for one in corpora)
    has_slots = any(one.size.spans and one.kind == SLOTS for one in corpora)
    has_intents = any(one.size.intents for one in corpora)
    examples = sum(one.size.utterances for one in corpora)
    published = [one.published for one in corpora if one.published]
    # The catalog writes a mixture of two languages as `hi-en`.
    languages = sorted({code for one in published for code in one.language.split("-")})
    fields = {
        "pretty_name": on_one_line(", ".join(one.name for one in corpora)),
        "language": languages if len(published) == len(corpora) else [],
        "task_categories": ["token-classification"] * has_spans
        + ["text-classification"] * has_intents,
        "task_ids": ["named-entity-recognition"] * has_entities
        + ["intent-classification"] * has_intents,
        # As one of the Hub's `task_ids`, this would mean filling in masked words.
        "tags": ["slot-filling"] * has_slots,
        "size_categories": [next((_SIZES[top] for top in _SIZES if examples < top), _LARGEST)],
    }
    return {key: value for key, value in fields.items() if value}


def _section(corpus: Audited) -> str:
    verdict = corpus.verdict
    # The last answer is advice to the corpus's owner, and no fact about it.
    answers = [
        f"- **{one.question}** {one.short}. {_prose(one.reason)}\n" for one in verdict.answers[:-1]
    ]
    warnings = [f"- {_prose(warning)}\n" for warning in verdict.alerts + verdict.warnings]
    title = markdown_text(corpus.name).replace("#", r"\#")
    return "\n".join(
        [
            f"## Audit of {title}\n",
            f"{_prose(verdict.opening)}\n",
            "".join(answers + warnings),
            *([f"{_prose(corpus.published.notice)}\n"] if corpus.published else []),
            f"### Statistics\n\n{as_markdown(corpus.statistics)}",
            f"### Baselines\n\n{as_markdown(corpus.baselines)}",
            f"Made by slotgauge {__version__}. {_prose(verdict.committee)}\n",
        ]
    )


def _prose(text: str) -> str:
    """The card has no plan to refer to. A name that opens a line must start no list or heading."""
    escaped = markdown_text(_TO_THE_PLAN.sub("", text)).strip()
    escaped = re.sub(r"^(\d+(?=[.)] )|(?=[-+#]))", r"\1\\", escaped)
    return _ESCAPED_COMMAND.sub(r"`\1`", escaped)
