"""Asking before anything that an audit's folder names is run, fetched or written."""

import os
import shlex
import sys
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from typer import confirm

from slotgauge._errors import SlotgaugeError

if TYPE_CHECKING:
    from slotgauge._workflow.driving.stored_settings import Request


def require(
    source: Path, requests: Iterable["Request"], allowed: Collection[str], other_way: str
) -> None:
    """Go on only if `--allow` or the person at the terminal permits every request."""
    if wanted := sorted({request for request in requests if request.name not in allowed}):
        flags = shlex.join(word for request in wanted for word in ("--allow", request.name))
        shown = flags if flags.isprintable() else "--allow with each name"
        _ask(source, [one.action for one in wanted], f"To permit it, add {shown}. {other_way}")


def require_to_edit(audit: Path, files: Iterable[Path], allowed: Collection[str]) -> None:
    require(
        audit,
        requests_to_edit(audit, files, allowed),
        (),
        "Or use --out to write a corrected copy.",
    )


def requests_to_edit(
    audit: Path, files: Iterable[Path], allowed: Collection[str]
) -> list["Request"]:
    """An audit that was copied or received still names the files where it was made."""
    from slotgauge._workflow.driving.stored_settings import Request

    places = [Path.cwd(), audit.resolve().parent, *map(Path, allowed)]
    folders = [form for place in places for form in (place.absolute(), place.resolve())]
    requests = []
    for file in (file.absolute() for file in files):
        # The user's own links are followed freely. One inside the audit is the audit's say.
        is_the_audits = any(parent.samefile(audit) for parent in file.parents)
        forms = [file.resolve()] if is_the_audits or ".." in file.parts else [file, file.resolve()]
        if not any(form.is_relative_to(folder) for form in forms for folder in folders):
            action = f"edit {str(forms[0])!r}, which is outside the current folder"
            requests.append(Request(str(forms[0].parent), action))
    return requests


def require_to_run(config: Path, settings: dict[str, object]) -> None:
    """A configuration is the user's own say, unless it is the one that an audit stored."""
    from slotgauge._config.configuration import plain
    from slotgauge._config.validation import complete
    from slotgauge._results.layout import AUDIT_CONFIG, MANIFEST
    from slotgauge._workflow.driving.stored_settings import requests_of

    beside = (config.with_name(name) for name in (MANIFEST, ".written"))
    if config.name != AUDIT_CONFIG or not any(map(os.path.lexists, beside)):
        return
    checked, _ = complete(settings)
    actions = [request.action for request in requests_of(plain(checked))]
    if not Path(checked.results).resolve().is_relative_to(Path.cwd()):
        actions.append(f"write its results to {checked.results!r}")
    if actions:
        _ask(config, actions, "To permit it, copy the file to a name of your own, and run that.")


def _ask(source: Path, actions: Sequence[str], remedy: str) -> None:
    asked = f"{source} asks to {', and to '.join(actions)}."
    if not (_has_a_terminal() and confirm(f"{asked}\nDo you allow this?", err=True)):
        raise SlotgaugeError(f"{asked} Nothing was done. {remedy}")


def _has_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
