"""Refusing at once a correction that the user's files cannot hold, and not when it is applied."""

from collections.abc import Iterable
from functools import cached_property

from slotgauge._errors import SlotgaugeError
from slotgauge._io.editing.changes import OTHER_WAY
from slotgauge._io.writing.rewriting import FilesToEdit
from slotgauge._review.claims import cuts_a_word, labels_of, relabelled
from slotgauge._review.entries import Decision, entry_of
from slotgauge._review.marks import Marks
from slotgauge._review.page.cards import Json
from slotgauge._review.review import Review


class Trial:
    """The editor's rules know a format. This knows each record, with its relations and the like."""

    def __init__(self, review: Review) -> None:
        self._review = review

    def require_writable(self, entries: Iterable[Json]) -> None:
        try:
            decisions = [one for one in map(entry_of, entries) if isinstance(one, Decision)]
            for decision in (one for one in decisions if one.changes_labels):
                self._try(decision)
        except (ValueError, SlotgaugeError) as error:
            problem = str(error).removesuffix(OTHER_WAY).strip()
            raise SlotgaugeError(f"Not saved. {problem}") from error

    def _try(self, decision: Decision) -> None:
        if not self._files:
            return
        files, marks = self._files
        index, labels = marks.find(decision.utterance.mark), labels_of(decision.after)
        if index is not None and not cuts_a_word(files.corpus.utterances[index], labels):
            files.require_room_for(index, relabelled(files.corpus.utterances[index], labels))

    @cached_property
    def _files(self) -> tuple[FilesToEdit, Marks] | None:
        """An audit may be reviewed away from its files, and then corrected as a copy."""
        try:
            files = FilesToEdit(self._review.files())
        except SlotgaugeError:
            return None
        return files, Marks(files.corpus)
