"""The diff that the page shows, and applying exactly that."""

import os
import secrets
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._review.page.cards import Json
from slotgauge._review.patch import unified_diff
from slotgauge._review.plan import Plan
from slotgauge._review.review import Review

Permission = Callable[[Sequence[Path]], None]  # it raises an error if the files may not be edited


class Changes:
    def __init__(self, review: Review, require_permission: Permission) -> None:
        self._review, self._require_permission = review, require_permission
        self._shown: dict[str, tuple[Plan, int]] = {}

    def show(self) -> Json:
        entries, plan, name = self._entries(), self._review.plan(), secrets.token_hex(8)
        self._shown = {name: (plan, entries)}
        files, obstacle = [rewrite.file.path for rewrite in plan.rewrites], None
        try:
            self._require_permission(files)
        except SlotgaugeError as error:
            obstacle = str(error)
        return {
            "plan": name,
            "corrected": len(plan.changes) - plan.added,
            "added": plan.added,
            "diff": "".join(_diff(plan)),
            "files": [os.path.relpath(file) for file in files],
            "problems": plan.problems,
            "obstacle": obstacle,
        }

    def apply(self, name: str) -> None:
        plan, entries = self._shown.pop(name, (None, 0))
        if plan is None or entries != self._entries():
            raise SlotgaugeError("This diff is out of date, so nothing was written. Show it again.")
        self._require_permission([rewrite.file.path for rewrite in plan.rewrites])
        self._review.apply(plan)

    def _entries(self) -> int:
        return len(self._review.entries())


def _diff(plan: Plan) -> Iterator[str]:
    """Parquet and UTF-16 have no lines that git would compare, so their utterances are listed."""
    folders = [Path.cwd(), *(rewrite.file.path.parent for rewrite in plan.rewrites)]
    top = Path(os.path.commonpath([folder.resolve() for folder in folders]))
    try:
        diffs = [(unified_diff([one], top), one.file.encoding) for one in plan.rewrites]
    except SlotgaugeError:
        for row in plan.changes.drop(columns="line").fillna("").to_dict("records"):
            yield f"@@ {row['split']}, utterance {row['utterance']} @@\n"
            yield f"-{row['before']}  {row['old_intent']}\n" if row["before"] else ""
            yield f"+{row['after']}  {row['new_intent']}\n"
        return
    yield from (diff.decode(encoding, "replace") for diff, encoding in diffs)
