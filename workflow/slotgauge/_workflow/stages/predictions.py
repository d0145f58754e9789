"""Members' outputs as `Prediction`s, for the stages that do not yet take a `SystemOutput`."""

from slotgauge._members.taggers.protocol import Prediction
from slotgauge._model.corpus import Corpus
from slotgauge._model.tasks import Jobs, tested_by
from slotgauge._workflow.stages.stored_outputs import FilesByMember as FilesByMember
from slotgauge._workflow.stages.stored_outputs import load_by_member


def load_members(files: FilesByMember, corpus: Corpus, jobs: Jobs) -> dict[str, Prediction]:
    test = [corpus.utterances[index] for index in tested_by(jobs)]
    return {
        name: Prediction(output.tags(test), *output.tag_probabilities)
        for name, output in load_by_member(files, corpus, jobs).items()
        if output.tag_probabilities
    }


def load_classifiers(files: FilesByMember, corpus: Corpus, jobs: Jobs) -> dict[str, Prediction]:
    return {
        name: Prediction(list(map(str, output.intents or ())), *output.intent_probabilities)
        for name, output in load_by_member(files, corpus, jobs).items()
        if output.intent_probabilities
    }
