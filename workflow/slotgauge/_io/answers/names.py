"""What the name of a key in an answer suggests. The texts decide where a name leaves doubt."""

import re
from collections.abc import Callable
from functools import lru_cache

from slotgauge._io.fields.names import letters_of


def _one_of(pattern: str) -> Callable[[str], bool]:
    """Case and punctuation do not count, nor does a plural."""
    compiled = re.compile(rf"(?:{pattern})(?:e?s)?")

    @lru_cache(maxsize=4096)
    def matches(name: str) -> bool:
        return bool(compiled.fullmatch(re.sub("ies$", "y", letters_of(name))))

    return matches


names_a_slot = _one_of(
    r"(?:entity|ent|slot|ner?|bio|iob|pred(?:icted)?|extraction|span|mention)?"
    r"(?:label|type|category|class|tag)|entitygroup|slot(?:name)?|ner"
)
names_a_quote = _one_of(
    r"(?:extraction|extracted|span|entity|slot|mention|matched|raw)?(?:text|span|mention|string)"
    r"|surface(?:form)?|quote|phrase|substring|term"
)
# These are often a span's words, but may be its canonical form or a tokeniser's spelling.
names_a_value = _one_of(r"(?:slot|entity)?value|val|word|token")
names_a_canonical_value = _one_of(r"(?:slot|entity)?value|(?:normali[sz]ed|canonical|resolved).*")
names_a_slot_or_a_quote = _one_of(r"(?:named)?entity(?:name)?|name|key|field")
names_a_verdict = _one_of(r"is(?:an?)?(?:named|valid)?(?:entity|slot)")
names_a_score = _one_of(r"score|conf(?:idence)?(?:entity|score)?|prob(?:ability)?")
names_an_intent = _one_of(r"(?:pred(?:icted)?|top|user)?intent(?:name|label|prediction)?")
names_a_class = _one_of(r"(?:pred(?:icted)?)?(?:label|class|category)")
names_a_ranking = _one_of(r"intent(?:ranking|score|prob(?:ability)?)|prob(?:ability)?|score")
names_a_tool = _one_of(r"name|(?:function|tool|action|api)(?:name)?")
names_arguments = _one_of(r"arg(?:ument)?|param(?:eter)?|(?:tool|action)?input")
names_the_spans = _one_of(
    r"(?:named|extracted|predicted|pred|detected|found)?(?:entity|ent|slot|span|mention)"
    r"(?:list|value)?|extraction|annotation"
)
_ANSWER = r"(?:final)?answer|output|response|prediction|completion|generatedtext"
plainly_names_an_answer = _one_of(_ANSWER)
names_an_answer = _one_of(
    rf"{_ANSWER}|item|result|data|ner|content|(?:tool|function)call|arg(?:ument)?|param(?:eter)?"
)
names_the_utterance = _one_of(
    r"(?:input|original|source|tokeni[sz]ed)?(?:text|sentence)|utterance|input|query|sequence|token|word"
)
names_a_remark = _one_of(
    r"reason(?:ing)?|explanation|rationale|justification|thought|thinking|analysis|comment|note"
    r"|(?:entity)?description|context|evidence|(?:doc(?:ument)?|entity|span)?id|status|alignmentstatus|error"
    r"|extractor|processor|source|model|usage|lang(?:uage)?|count|.*index|.*attribute|.*metadata"
    r"|relation(?:ship)?"
    r"|score|conf(?:idence)?.*|prob(?:ability)?|responseselector|texttoken|step"
)
may_name_a_slot_too = _one_of(r"source|model|lang(?:uage)?|count|status")


def names_a_wrapper(name: str) -> bool:
    return names_the_spans(name) or names_an_answer(name)


def names_a_part_of_a_span(name: str) -> bool:
    kinds = (names_a_slot, names_a_quote, names_a_value, names_a_slot_or_a_quote)
    return any(kind(name) for kind in (*kinds, names_a_canonical_value))
