"""What becomes of a decision once the files are edited, applied to or audited again."""

import pytest

from sheets import Reviewer
from slotgauge import read_corpus
from slotgauge._review.questions import ASKED_AGAIN, Question, Target

OLD, NEW, OTHER = (f"we go to [Oslo]({slot}) today" for slot in "xyz")
DATED = "we go to [Oslo](x) [today](day)"


class Files(Reviewer):
    def __init__(self, folder, lines):
        self.path = folder / "a.conll"
        super().__init__({"path": str(self.path)}, folder / "log")
        self.become(*lines)
        self.audit()

    def become(self, *lines):
        self.write(self.path, lines)

    def applied(self):
        """Return the lines after an apply, and then its problems."""
        (review := self.review).apply(plan := review.plan())
        return [*map(str, read_corpus(self.path).utterances), *plan.problems]

    def asked(self, *targets):
        return self.review.open_questions([Question(Target(*one), "") for one in targets])


@pytest.fixture
def files(tmp_path):
    return lambda *lines: Files(tmp_path, lines)


@pytest.mark.parametrize(
    ("before", "index", "edited", "expected"),
    [
        (["a", OLD], 1, [OLD, "b", "a"], [NEW, "b", "a"]),
        ([OLD], 0, [DATED], ["we go to [Oslo](y) [today](day)"]),
        ([OLD], 0, [NEW], [NEW]),
        ([OLD, OLD, OLD], 1, [OLD, OLD, OLD], [OLD, NEW, OLD]),
        ([OLD, "a", OLD, "b"], 2, ["c", OLD, "a", OLD, "b"], ["c", OLD, "a", NEW, "b"]),
        ([OLD, "a", OLD, "b"], 2, ["a", OLD, "b", OLD], ["a", NEW, "b", OLD]),
        (["a", OLD, "b"], 1, [OLD, "a", OLD, "b"], [OLD, "a", NEW, "b"]),
        ([OLD, "a", DATED], 0, ["b", DATED, "c", OLD, "d"], ["b", DATED, "c", NEW, "d"]),
        (["a", OLD, OLD, "b"], 1, ["a", NEW, OLD, "b"], ["a", NEW, OLD, "b"]),
    ],
)
def test_its_utterance_is_found_again(files, before, index, edited, expected):
    (files := files(*before)).decide(index, 3, 4, NEW)
    files.become(*edited)
    assert files.applied() == files.applied() == expected


@pytest.mark.parametrize(
    ("before", "index", "edited", "cause"),
    [
        ([OLD], 0, [OTHER], "its labels have changed"),
        ([OLD], 0, ["we go [to Oslo](x) today"], "its labels have changed"),
        ([OLD], 0, ["we fly to [Oslo](x) today"], "no longer in the corpus"),
        (["a", OLD, "b", OLD, "c"], 1, ["a", "b", OLD, "c"], "has copies"),
        (["a", OLD, DATED, "b"], 1, ["a", DATED, "b"], "has copies"),
        (["a", OLD, DATED, "b"], 1, ["a", DATED, OLD, "b"], "has copies"),
        (["a", OLD, OLD, "b"], 1, ["a", OLD, "b", NEW], "has copies"),
    ],
)
def test_a_decision_in_doubt_is_listed_and_blocks_no_other(files, before, index, edited, cause):
    files = files(*before, "at noon")
    files.decide(index, 3, 4, NEW)
    files.decide(len(before), 1, 2, "at [noon](day)")
    files.become(*edited, "at noon")
    *lines, problem = files.applied()
    assert lines == [*edited, "at [noon](day)"]
    assert cause in problem


@pytest.mark.parametrize("is_audited_between", [False, True])
@pytest.mark.parametrize("second", [OLD, OTHER])
def test_a_reviewer_may_change_their_mind_after_an_apply(files, second, is_audited_between):
    (files := files(OLD)).decide(0, 3, 4, NEW)
    assert files.applied() == [NEW]
    if is_audited_between:
        files.audit()
    files.decide(0, 3, 4, second)
    assert files.applied() == files.applied() == [second]


def test_a_decision_that_was_repeated_is_applied_by_either(files):
    first = (files := files(OLD)).decide(0, 3, 4, NEW)
    files.decide(0, 3, 4, NEW)
    assert files.review.plan([first]).changes.after.tolist() == [NEW]
    files.decide(0, 3, 4, OLD)
    assert files.review.plan([first]).changes.empty


def test_a_decision_whose_labels_changed_is_asked_again_after_a_new_audit(files):
    (files := files(OLD)).decide(0, 3, 4, NEW)
    assert [one.target for one in files.asked((0, 3, 4), (0, 4, 5))] == [Target(0, 4, 5)]
    files.become(OTHER)
    assert files.asked((0, 3, 4)) == []  # an answer about the audited labels could not be applied
    files.audit()
    [again] = files.asked((0, 3, 4))
    assert (again.reason, again.now, again.proposed) == (ASKED_AGAIN, "[Oslo](z)", "[Oslo](y)")
    files.decide(0, 3, 4, OTHER, reason=again.reason)
    assert (files.asked((0, 3, 4)), files.applied()) == ([], [OTHER])


def test_a_correction_that_was_reverted_by_hand_is_asked_again_and_not_made_again(files):
    (files := files(OLD)).decide(0, 3, 4, NEW)
    files.applied()
    files.become(OLD)
    assert files.applied() == [OLD]
    assert [one.proposed for one in files.asked()] == ["[Oslo](y)"]


def test_a_decision_on_an_unclear_copy_is_asked_again(files):
    (files := files("a", OLD, "b", OLD)).decide(1, 3, 4, NEW)
    files.become("a", "b", OLD)
    files.audit()
    [again] = files.asked()
    files.decide(again.target.utterance, 3, 4, NEW, reason=again.reason)
    assert files.applied() == ["a", "b", NEW]


@pytest.mark.parametrize(("decided", "slot"), [(NEW, "y"), (OLD, "x")])
def test_one_decision_gives_all_copies_one_labelling(files, decided, slot):
    files = files(OLD, NEW, "We go to Oslo , today !")
    files.decide(0, 3, 4, decided, copies=(1, 2))
    assert files.applied() == [decided, decided, f"We go to [Oslo]({slot}) , today !"]


def test_a_correction_that_the_format_cannot_hold_blocks_no_other(files):
    files = files(OLD, "at noon", "by night")
    files.decide(0, 3, 4, NEW)
    files.decide(1, 0, 2, "[at [noon](x)](y)")
    files.decide(2, 1, 2, "by [night](x)")
    *lines, problem = files.applied()
    assert lines == [NEW, "at noon", "by [night](x)"]
    assert "'at noon'" in problem
    assert "--out" in problem
