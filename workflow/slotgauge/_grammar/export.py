"""A grammar for a speech recogniser, as JSGF or SRGS XML. It has no weights, and skips nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

from slotgauge._errors import SlotgaugeError
from slotgauge._grammar.library import library_rules
from slotgauge._grammar.model import SLOT_KINDS, Frame, Grammar, Placeholder
from slotgauge._grammar.notation import Rule

ROOT = "sentence"
_SPOKEN = re.compile(r"\w|'\w")


def jsgf(grammar: Grammar) -> str:
    rules = _FilledTemplates(grammar).rules()
    lines = (f"{'public ' * (n == ROOT)}<{n}> = {_jsgf(rule, True)};" for n, rule in rules.items())
    return "\n\n".join(["#JSGF V1.0 UTF-8;", "grammar slotgauge;", *lines]) + "\n"


def srgs(grammar: Grammar, language: str = "en-US") -> str:
    header = {"version": "1.0", "mode": "voice", "root": ROOT, "xml:lang": language}
    root = ElementTree.Element("grammar", header, xmlns="http://www.w3.org/2001/06/grammar")
    for name, rule in _FilledTemplates(grammar).rules().items():
        scope = "public" if name == ROOT else "private"
        ElementTree.SubElement(root, "rule", id=name, scope=scope).append(_srgs(rule))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _jsgf(rule: Rule, outermost: bool = False) -> str:
    parts = [_jsgf(part) for part in rule.parts]
    if rule.kind == "any":
        return "\n    | ".join(parts) if outermost else f"({' | '.join(parts)})"
    templates = {"words": "{0}", "rule": "<{0}>", "all": "{1}", "maybe": "[{1}]", "many": "({1})*"}
    return templates[rule.kind].format(rule.text, " ".join(parts))


def _srgs(rule: Rule) -> ElementTree.Element:
    item = ElementTree.Element("item")
    item.text = rule.text if rule.kind == "words" else None
    if rule.kind == "rule":
        ElementTree.SubElement(item, "ruleref", uri=f"#{rule.text}")
    if rule.kind in ("maybe", "many"):
        item.set("repeat", "0-1" if rule.kind == "maybe" else "0-")
    holder = ElementTree.SubElement(item, "one-of") if rule.kind == "any" else item
    holder.extend([_srgs(part) for part in rule.parts])
    return item


# Below, None stands for a rule that never matches, and EMPTY for one that matches only no words.
EMPTY = Rule("all")


def _all(*parts: Rule | None) -> Rule | None:
    kept = tuple(part for part in parts if part is not None and part != EMPTY)
    return None if None in parts else kept[0] if len(kept) == 1 else Rule("all", parts=kept)


def _any(parts: Iterable[Rule | None]) -> Rule | None:
    options = dict.fromkeys(part for part in parts if part is not None)
    kept = tuple(option for option in options if option != EMPTY)
    rule = Rule("any", parts=kept) if len(kept) > 1 else next(iter(kept), None)
    return _optional(rule) if EMPTY in options else rule


def _optional(rule: Rule | None, kind: str = "maybe") -> Rule:
    return EMPTY if rule is None or rule == EMPTY else Rule(kind, parts=(rule,))


def _spoken(phrase: str) -> Rule:
    """Join `i ' d` again, and drop punctuation, which nobody says."""
    joined = re.sub(r"(?:(?<=\w) |^)' (?=\w)", "'", phrase)
    words = " ".join(word for word in joined.split() if _SPOKEN.match(word) and word != "_")
    return Rule("words", words) if words else EMPTY


class _FilledTemplates:
    """The templates, filled with the learned phrases. An entity is not nested within itself."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._rules: dict[str, Rule] = {}
        self._names: dict[tuple[str, Rule], str] = {}

    def rules(self) -> dict[str, Rule]:
        # A recogniser copies a rule at each use, so commands with the same slots share one loop.
        families = defaultdict(list)
        for command in filter(self._grammar.examples, self._grammar.commands):
            families[frozenset(command.slots.items())].append(command)
        root = _any(self._frames(family, ()) for family in families.values())
        if root is None or root == EMPTY:
            raise SlotgaugeError("The grammar has no phrases to export. Learn it from examples.")
        return {ROOT: root, **dict(reversed(self._rules.items()))}

    def _named(self, name: str, rule: Rule | None) -> Rule | None:
        if rule is None or rule == EMPTY:
            return rule
        if (name, rule) not in self._names:
            unique = re.sub(r"[^A-Za-z0-9]+", "_", name)
            unique += f"_{len(self._rules)}" * (unique in self._rules)
            self._names[name, rule], self._rules[unique] = unique, rule
        return Rule("rule", self._names[name, rule])

    def _phrases(self, placeholder: Placeholder) -> Rule | None:
        spoken = map(_spoken, sorted(self._grammar.counts(placeholder)))
        return self._named("_".join(placeholder), _any(rule for rule in spoken if rule != EMPTY))

    def _frames(self, frames: list[Frame], within: tuple[str, ...]) -> Rule | None:
        first = frames[0]
        carrier, closing = (self._phrases(first.placeholder(k)) for k in ("carrier", "closing"))
        heads, fillers = ([f.placeholder(kind) for f in frames] for kind in ("head", "filler"))
        head = _any(map(self._phrases, heads))
        parts = [*self._slots(first, (*within, first.name)), *map(self._phrases, fillers)]
        is_optional = head is None or any(self._grammar.counts(p)[""] for p in heads)
        part = self._named(f"part_{first.name}", _any([*parts, head] if is_optional else parts))
        loop = _optional(part, "many")
        middle = (loop,) if is_optional else (loop, head, loop)
        name = f"{'entity' if first.type else 'command'}_{first.name}"
        return self._named(name, _all(_optional(carrier), *middle, _optional(closing)))

    def _slots(self, frame: Frame, within: tuple[str, ...]) -> Iterator[Rule | None]:
        for slot, type in frame.slots.items():
            key = frame.key(slot)
            before, after = (_optional(self._phrases(Placeholder(k, key))) for k in SLOT_KINDS)
            yield self._named(f"slot_{key}", _all(before, self._type(type, within), after))

    def _type(self, type: str, within: tuple[str, ...]) -> Rule | None:
        if entities := self._grammar.entities(type):
            return _any(self._frames([e], within) for e in entities if e.name not in within)
        library = self._grammar.types[type].library
        written = self._written(Rule("rule", library)) if library else None
        return _any([self._phrases(Placeholder("values", type)), written])

    def _written(self, rule: Rule) -> Rule | None:
        """Translate a library rule, less its patterns: those are for digits, which are not said."""
        parts = [self._written(part) for part in rule.parts]
        match rule.kind:
            case "words":
                return _spoken(rule.text)
            case "rule":
                return self._named(
                    f"library_{rule.text}", self._written(library_rules()[rule.text])
                )
            case "all":
                return _all(*parts)
            case "any" | "pattern":
                return _any(parts)
        return _optional(parts[0], rule.kind)
