"""What the name of a key or a column says of its role, in whatever container it stands."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

# For each role, the names that its field may have, best first. Case and punctuation do not count.
USUAL_NAMES = {
    "text": "text utterance sentence query utt input phrase example question message content data",
    "words": "tokens words tokenized_text",
    "tags": "ner_tags slot_tags slot_labels tags labels slots ner label",
    "spans": "label entities labels annotations spans slots ents annotation extractions "
    "entity_labels",
    "spans of words": "word_spans entity_mentions ner entities spans slots labels label",
    "intent": "intent intents intent_name intent_label",
    "id": "id utterance_id sentence_id sent_id",
    "group": "group document_id doc_id dialogue_id conversation_id curid",
    "split": "split partition",
    # A table with a word a row has these in place of the text, the labels, the id and the group.
    "word": "word words token tokens form text",
    "tag": "ner ner_tag ner_tags ne_tag slot slots slot_tag slot_label bio bio_tag iob iob_tag tag "
    "tags label labels entity gold gold_tag gold_label reference true true_label expected",
    "sentence": "sentence_id sent_id utterance_id utt_id sentence_idx sentence_index sentence_no "
    "sentence_number sentence_num sentence sent utterance id",
    "document": "document_id doc_id document doc dialogue_id conversation_id",
}
_PLAINLY_A_PREDICTION = re.compile(r"pred(?!icate)|^hyp(?!h|er)|^guess", re.IGNORECASE)
# Data for tuning a language model also calls its reference an output.
_PERHAPS_A_PREDICTION = re.compile(r"^system(?!_acts|_utterance)|^output", re.IGNORECASE)
_REFERENCE = re.compile(
    r"gold|truth|true|(?<![a-z])(?:ref|reference|target|expected|correct)(?![a-z])"
    r"|^(?:(?:ner|ne|slot|bio|iob)[ _-]?)?(?:tags?|labels?)$"
    r"|^(?:ner|bio|iob|slots?|entity|entities|spans|annotations|completions|annot_utt|seq\.out)$",
    re.IGNORECASE,
)
_ABOUT_A_PREDICTION = re.compile(
    r"intent(?!.*slot)(?<!slot_intent)|score|conf|probab|logit|(?<![a-z])(?:probs?|correct|ok|time)$",
    re.IGNORECASE,
)
_ANOTHER_ANNOTATION = re.compile(
    r"(?<![a-z])(?:[ux]?pos|chunks?|lemmas?|id|offsets?|mask)(?![a-z])"
    r"|^(?:text|sentence|utt|tokens?|words?|value|scenario|action|domain|langs?|locale"
    r"|input_ids|word_ids|token_type_ids|system_acts|system_utterance)$",
    re.IGNORECASE,
)
# Under these keys a record names the columns of its probabilities.
LABEL_ORDER_KEYS = ("label_names", "label_list", "classes", "id2label")


def usual_roles(names: Iterable[str]) -> dict[str, list[str]]:
    """Return the names that could have each role, best first."""
    return _usual_roles(tuple(names))


@lru_cache(maxsize=256)
def _usual_roles(names: tuple[str, ...]) -> dict[str, list[str]]:
    by_letters = defaultdict(list)
    # Of two spellings of one name, the plain one comes first.
    for name in sorted(names, key=lambda name: not re.fullmatch(r"[a-z]+(?:_[a-z]+)*", name)):
        by_letters[letters_of(name)].append(name)
    return {
        role: [name for one in usual.split() for name in by_letters[letters_of(one)]]
        for role, usual in USUAL_NAMES.items()
    }


@lru_cache(maxsize=1024)
def letters_of(name: str) -> str:
    """`Sentence #`, `docId` and `doc_id` are usual names. `_id` and `text2` are not."""
    return re.sub(r"\W|(?<!^)_", "", name.lower())


@lru_cache(maxsize=1024)
def names_a_prediction(name: str) -> bool:
    is_perhaps_one = bool(_PERHAPS_A_PREDICTION.search(name)) and not names_something_else(name)
    return plainly_names_a_prediction(name) or is_perhaps_one


@lru_cache(maxsize=1024)
def plainly_names_a_prediction(name: str) -> bool:
    return bool(_PLAINLY_A_PREDICTION.search(name)) and not _ABOUT_A_PREDICTION.search(name)


def names_a_reference(name: str) -> bool:
    return bool(_REFERENCE.search(name)) and not plainly_names_a_prediction(name)


@lru_cache(maxsize=1024)
def names_something_else(name: str) -> bool:
    """Whether a name suggests no slot labels, as `pos` and `pred_intent` do. Tags overrule it."""
    is_another = _ANOTHER_ANNOTATION.search(name) and not _PLAINLY_A_PREDICTION.search(name)
    return bool(is_another or _ABOUT_A_PREDICTION.search(name))
