"""What a gate was asked to look for, but could not. It must not pass then."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._io.discovery.rasa_projects import held_out_files
from slotgauge._io.reading import NOT_READ, RASA_FORMATS
from slotgauge._io.split_names import is_just_a_split, may_be_held_out, split_named_by
from slotgauge._model.corpus import Corpus

BETWEEN_SPLITS = {"leaks", "patterns", "shift"}
_OF_LABELS = {"conflicts", "unknown-labels", "rare-labels", "shift", "unlabelled"}
_NAME_THEM = "Name each file with --train, --dev or --test."


def has_splits_to_compare(corpus: Corpus) -> bool:
    return len({utterance.split for utterance in corpus.utterances} - {None}) > 1


def require_a_fair_look(
    corpus: Corpus, kinds: Collection[str], named: Collection[str], project: Path | None
) -> None:
    """Kinds that are not `named`, but come with `all`, may be ones that the corpus cannot have.

    `project` is the Rasa project that holds the corpus, if one does.
    """
    if not corpus.utterances:
        raise SlotgaugeError("The corpus has no utterances. Check the files.")
    has_splits = has_splits_to_compare(corpus)
    if not BETWEEN_SPLITS.isdisjoint(kinds):
        _require_no_hidden_split(corpus)
        # A project that has no test files yet was searched for them.
        is_searched = project and not (BETWEEN_SPLITS.issuperset(kinds) or held_out_files(project))
        if not (has_splits or is_searched or BETWEEN_SPLITS.isdisjoint(named)):
            raise SlotgaugeError(
                "Leaks need two splits with utterances, and so does label shift. Give --train and "
                "--test, or take leaks, patterns and shift out of --fail-on."
            )
    has_spans = any(utterance.spans for utterance in corpus.utterances)
    if not (has_spans or any(u.intent for u in corpus.utterances) or _OF_LABELS.isdisjoint(kinds)):
        raise SlotgaugeError("The corpus has no labels to check. Try --columns or --keys.")


def require_known_labels(corpus: Corpus) -> None:
    """With no domain and no baseline, only splits or the names of slots can show a wrong label."""
    if not (has_splits_to_compare(corpus) or any(u.spans for u in corpus.utterances)):
        raise SlotgaugeError(
            "An unknown intent shows only against a Rasa domain or a training split. Give --train "
            "and --test, or take unknown-labels out of --fail-on."
        )


def _require_no_hidden_split(corpus: Corpus) -> None:
    files = list(dict.fromkeys(Path(u.origin.file) for u in corpus.utterances if u.origin))
    unread = [Path(repair.file) for repair in corpus.repairs if repair.kind == NOT_READ]
    outside = next((u for u in corpus.utterances if u.split is None), None)
    if outside and any(u.split for u in corpus.utterances):
        raise SlotgaugeError(
            f"{outside.origin} is in no split, so it could leak. {_NAME_THEM} In one file, give "
            "every utterance a split."
        )
    if not has_splits_to_compare(corpus):
        in_doubt = [*files, *unread] if len(files) > 1 else unread
    else:
        in_doubt = [] if corpus.split("test") else unread
    is_rasa = not RASA_FORMATS.isdisjoint(str(corpus.format).split(", "))
    # Rasa's files are often named after intents, such as test_result.
    names = {
        file: [Path(step) for step in steps if is_just_a_split(step) or not is_rasa]
        for file, steps in _below_their_folder(in_doubt, [*files, *unread])
    }
    training = {file for file in files if "train" in map(split_named_by, names.get(file, ()))}
    for file, steps in names.items():
        is_beside_training = training and file in files and file not in training
        is_named_so = any(map(may_be_held_out, steps)) and not _is_cut_from(file, unread)
        if is_beside_training or is_named_so:
            raise SlotgaugeError(
                f"{file} may be a test set, but is not read as one. {_NAME_THEM} If it is none, "
                "name only the corpus's own files."
            )


def _below_their_folder(
    files: Iterable[Path], every_file: Sequence[Path]
) -> Iterator[tuple[Path, Sequence[str]]]:
    top = os.path.commonpath([file.absolute().parent for file in every_file] or [Path()])
    for file in files:
        yield file, file.absolute().relative_to(top).parts


def _is_cut_from(file: Path, unread: Sequence[Path]) -> bool:
    """A test file that lies unread beside its own training file belongs to that one."""
    beside = (
        entry
        for other in unread
        for entry in (other, other.parent)
        if entry.parent in file.parents[:2]
    )
    return file in unread and any(split_named_by(entry) == "train" for entry in beside)
