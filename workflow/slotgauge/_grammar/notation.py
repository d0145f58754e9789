"""The notation of written rules, for the library and the ATIS baseline.

    name = word (either | or) [optional] <other_rule> <repeated>* /\\d+/ <rule:slot>

`/.../` matches one token, and `<rule:slot>` marks what the rule matches as that slot's value.
A line that starts with a space continues the one above.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from slotgauge._grammar.model import tokens_of

_SYMBOL = re.compile(r"/\S+?/(?=[\s)\]|]|$)|<[^<>\s]+>|[()\[\]|*]|[^\s()\[\]|*]+")


class Rule(NamedTuple):
    """`kind` is words, pattern or rule, with `text`; or all, any, maybe or many, with `parts`."""

    kind: str
    text: str = ""
    parts: tuple["Rule", ...] = ()


def read_rules(text: str) -> dict[str, Rule]:
    lines = re.sub(r"\n +", " ", re.sub(r"(?m)^#.*", "", text)).splitlines()
    definitions = (line.split(" = ", 1) for line in lines if line)
    return {name: _alternatives(_SYMBOL.findall(body)[::-1]) for name, body in definitions}


def _alternatives(symbols: list[str]) -> Rule:
    """Consume `symbols`, which are in reverse, up to and including a closing bracket."""
    options: list[list[Rule]] = [[]]
    while symbols and (symbol := symbols.pop()) not in ")]":
        if symbol == "|":
            options.append([])
        elif symbol == "*":
            options[-1].append(Rule("many", parts=(options[-1].pop(),)))
        elif symbol in "([":
            inner = _alternatives(symbols)
            options[-1].append(inner if symbol == "(" else Rule("maybe", parts=(inner,)))
        elif len(symbol) > 2 and symbol[0] in "</":
            options[-1].append(Rule("rule" if symbol[0] == "<" else "pattern", symbol[1:-1]))
        else:
            options[-1].append(Rule("words", " ".join(tokens_of(symbol))))
    return Rule("any", parts=tuple(Rule("all", parts=tuple(option)) for option in options))


def as_regex(rule: Rule, rules: Mapping[str, Rule], group: Callable[[str], str] = str) -> str:
    """Return a pattern for tokens that are each followed by a space. `group` names a slot's."""
    parts = [as_regex(part, rules, group) for part in rule.parts]
    match rule.kind:
        case "words":
            return re.escape(f"{rule.text} ")
        case "pattern":
            return f"(?:{rule.text}) "
        case "rule":
            name, _, slot = rule.text.partition(":")
            inner = as_regex(rules[name], rules, group)
            return f"(?P<{group(slot)}>{inner})" if slot else inner
        case "all":
            return "".join(parts)
    return f"(?:{'|'.join(parts) or '(?!)'})" + {"any": "", "maybe": "?", "many": "*"}[rule.kind]
