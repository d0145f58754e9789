"""What the page can list, and the addresses of those lists.

A list holds things that can be counted, such as spans. Each has values for some filters, and a view
is a list with a value chosen for some of them. The page's script knows no more of counting.
"""

from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from slotgauge._measures.words.clusters import CLUSTERS
from slotgauge._report.wording import Nouns
from slotgauge._scoring.scores import ACCURACY, F1

SPANS, INTENTS, WORDS, LABELS = "spans", "intents", "words", "labels"
UTTERANCES, LEAKS, PLAN = "utterances", "leaks", "plan"
BASIS = {F1: "verdict-spans", ACCURACY: "verdict-intents"}

# Values of filters. Users read them, in the page and in its address.
CORRECT, ERROR, NOTHING = "correct", "any error", "(none)"
SPAN_ERRORS = {
    "missed": "missed",
    "spurious": "spurious",
    "wrong_slot": "wrong label",
    "wrong_boundary": "wrong boundary",
    "wrong_both": "wrong label and boundary",
}
LABELLED, OPEN = "labelled", "missed by every system"
AGREED, DISPUTED = "given by the two best systems", "given by the two best, but labelled otherwise"
COPY, NO_COPY, REPEAT = "exact or near copy", "no copy", "repeat within the test set"
LEAK_KINDS = {
    "exact": "exact copy",
    "near": "near copy",
    "pattern": "same pattern",
    "group": "same document",
}
CLUSTER_NAMES = {cluster: f"{cluster}: {meaning}" for cluster, meaning in CLUSTERS.items()}
UNSOLVED, INNER, OUTER = "not solved", "inside a longer span", "outermost"


@dataclass(frozen=True)
class Link:
    """`count` is how many things the audit's tables say that the view has."""

    address: str
    count: int


class Links(NamedTuple):
    corpus: str

    def address(self, show: str, **filters: object) -> str:
        return "#list?" + urlencode({"corpus": self.corpus, "show": show, **filters})

    def to(self, count: float, show: str, **filters: object) -> Link:
        return Link(self.address(show, **filters), round(count))


class ListTitle(NamedTuple):
    """`thing` is what the list counts. The answers of the lists in `explained_by` are drawn."""

    title: str
    thing: str
    explained_by: tuple[str, ...]


def list_titles(nouns: Nouns) -> dict[str, ListTitle]:
    both, utterance = (SPANS, INTENTS), nouns.utterance
    return {
        SPANS: ListTitle("The systems' spans", "span", (SPANS,)),
        INTENTS: ListTitle("The systems' intents", "intent", (INTENTS,)),
        BASIS[F1]: ListTitle("The spans behind the verdict", "span", (SPANS,)),
        BASIS[ACCURACY]: ListTitle("The intents behind the verdict", "intent", (INTENTS,)),
        WORDS: ListTitle("Words by cluster", "word", (SPANS,)),
        LABELS: ListTitle("Labelled spans", "span", (SPANS,)),
        UTTERANCES: ListTitle(f"All {utterance}s", utterance, both),
        LEAKS: ListTitle("Leaks", "pair", ()),
        PLAN: ListTitle("The plan's examples", "example", ()),
    }


def filter_titles(nouns: Nouns) -> dict[str, str]:
    return {
        "step": "Step",
        "system": "System",
        "kind": "Kind",
        "cluster": "Cluster",
        "label": "Label",
        "predicted": "Predicted",
        "slot": nouns.slot_name.capitalize(),
        "intent": "Intent",
        "nesting": "Nesting",
        "trait": "Factor",
        "split": "Split",
        "source": "Copy is in",
        "leak": "Leak",
        "labels": "Their labels",
    }
