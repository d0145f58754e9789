"""What the editor may offer, so that it cannot reach labels that the user's files cannot hold."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.intents import parts_of, spellings
from slotgauge._model.spans import layers_of

# These list each span with its offsets, so spans may overlap in any way.
_WITH_OFFSETS = {"argilla", "brat", "doccano", "label-studio", "rasa-json", "word-spans"}
# These are flat, but one annotation may give its words several slots.
_RASA_MARKUP = {"rasa", "rasa-markdown"}


def editing_rules(
    corpus: Corpus,
    reading: Mapping[str, Any],
    takes_new_labels: bool = False,
    others: Sequence[Utterance] = (),
) -> dict[str, Any]:
    """`reading` has the options that the corpus was read with. The labels of `others` count too.

    `layers` is how deep spans may overlap, or None for any depth. `joint` stands between the
    intents of an utterance, if the corpus has any with several.
    """
    labelled = [*corpus.utterances, *others]
    slots = Counter(span.slot for utterance in labelled for span in utterance.spans)
    intents = list(spellings(labelled).values())
    joined = [intent for intent in intents if len(parts_of(intent)) > 1]
    joints = (joint for intent in joined for joint in re.findall(" ?[#+] ?", intent))
    formats = set((corpus.format or "").split(", "))
    return {
        "slots": [slot for slot, _ in slots.most_common()],
        "intents": sorted({*intents, *(part for one in joined for part in parts_of(one))}),
        "joint": next(joints, None),
        "layers": None if formats <= _WITH_OFFSETS else _layers(corpus, formats, reading),
        "sharesWords": formats <= _RASA_MARKUP,
        "takesNewLabels": takes_new_labels,
    }


def _layers(corpus: Corpus, formats: set[str], reading: Mapping[str, Any]) -> int:
    """A file has at least the layers that it uses, and those that `--columns 1,2+3` names."""
    if formats & _RASA_MARKUP:
        return 1
    used = (len(layers_of(one.spans)) for one in corpus.utterances if len(one.spans) > 1)
    return max(str(reading.get("columns")).count("+") + 1, max(used, default=1))
