from hypothesis import given
from hypothesis import strategies as st

from slotgauge import Corpus
from slotgauge._model.tasks import audit_tasks
from support import said


@given(st.lists(st.sampled_from("abcdefgABC"), min_size=1, max_size=40))
def test_cross_validation_tests_each_utterance_once_and_never_trains_on_its_copy(words):
    tasks = audit_tasks(Corpus(tuple(map(said, words)))).values()
    assert sorted(index for task in tasks for index in task.test) == list(range(len(words)))
    for task in tasks:
        assert len(task.train) + len(task.test) == len(words)
        assert not {words[i].lower() for i in task.train} & {words[i].lower() for i in task.test}
