"""Phrases that the plan's steps share with the report."""

import shlex
from collections.abc import Sequence

_NAMES_SHOWN = 5


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def audit_with_out_of_scope(label: str) -> str:
    return f"audit again with `--out-of-scope {shlex.quote(label)}`"
