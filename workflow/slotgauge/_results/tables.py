"""The result tables. docs/results.md explains their columns.

To add a table, list it here, name any new column of text or of counts, and return its rows from
`_measures.corpus_tables`. Where it applies, it is then written for each corpus, and for the whole
run as TSV, Markdown and LaTeX. `Results.table` reads it.
"""

from collections.abc import Mapping, Sized
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the Snakefile reads this list, and should not wait for pandas
    import pandas as pd

# The columns that hold users' words, and those that hold integers, in whichever table.
_TEXTS = (
    "compared_by live_intent read_as "
    "chosen_for committee confused_with corpus distinct example file intent intents_left_out "
    "left_out matched_by member members model name other other_file other_text outside_systems "
    "predicted revision slot spans_left_out tagger text tied_with value why_left_out worst_value "
    "label last_file phrase compared action command evidence excerpt message proposed "
    "proposed_intent remedy title unseen_label committee_version copy_of system source differs"
)
_COUNTS = (
    "different empty live_answers messages other_turns payloads test_different too_long topics "
    "agreed all_words correct dev dev_spans dev_utterances hard inner_spans intents labels layers "
    "line max_length min_length missed nested nonterminals other_line outside_flat_view predicted "
    "rank repairs repeated_values rules runs seeds seen_spans shared_utterances slots spans "
    "spurious test test_examples test_in_training test_repeats test_spans test_utterances train "
    "train_examples train_size train_spans train_utterances units unseen_spans utterance "
    "utterances vocabulary warnings words wrong_both wrong_boundary wrong_slot failed invented "
    "not_in_text expected last_line other_total other_uses total uses "
    "in_scope_utterances out_of_scope_utterances rejected examples findings pairs "
    "pairs_told_apart step"
)


@dataclass(frozen=True)
class TableSpec:
    """`columns` follow `corpus`. `not_texts` hold numbers here, though they are among `_TEXTS`."""

    name: str
    caption: str
    columns: str
    not_texts: str = ""
    compares_corpora: bool = False

    @property
    def file(self) -> str:
        return f"{self.name}.tsv"

    def write(self, rows: "pd.DataFrame", folder: Path) -> None:
        from slotgauge._results.tsv import write_tsv

        write_tsv(self.arranged(rows), folder / self.file, self._texts)

    def read(self, folder: Path) -> "pd.DataFrame":
        from slotgauge._results.tsv import read_tsv

        rows = read_tsv(folder / self.file, self._texts)
        whole = {column for column, dtype in rows.dtypes.items() if dtype.kind in "iu"}
        figures = whole.difference(_COUNTS.split())
        return rows.astype(dict.fromkeys(figures, float)) if figures else rows

    def empty(self) -> "pd.DataFrame":
        """Return what reading a file with only the header would give."""
        import pandas as pd

        rows = pd.DataFrame(columns=["corpus", *self.columns.split()])
        return rows.astype(dict.fromkeys(self._texts, "str"))

    def arranged(self, rows: "pd.DataFrame") -> "pd.DataFrame":
        """Put the columns in order. A missing one is an error, unless there are no rows."""
        columns = ["corpus", *self.columns.split()]
        return rows[columns] if len(rows) else rows.reindex(columns=columns)

    @property
    def _texts(self) -> list[str]:
        columns = ["corpus", *self.columns.split()]
        return [c for c in columns if c in _TEXTS.split() and c not in self.not_texts.split()]


_ON_REJECTION = (
    "in_scope_accuracy in_scope_accuracy_low in_scope_accuracy_high out_of_scope_recall "
    "out_of_scope_recall_low out_of_scope_recall_high out_of_scope_precision "
    "out_of_scope_precision_low out_of_scope_precision_high rejected accuracy accuracy_low "
    "accuracy_high"
)
_TABLES = (
    TableSpec(
        "indicators",
        "The indicators with 95% intervals, and each corpus's rank by I2",
        "max_f1 i1 i2 i1_low i1_high i2_low i2_high i2_grouped i2_grouped_low i2_grouped_high "
        "i2_always_ac i2_always_ac_low i2_always_ac_high i2_standard_error i2_beats_always_ac "
        "detectable_gap members rank tied_with preset unit units effective_units "
        "repeated_values repeated_share worst_value open open_low open_high",
    ),
    TableSpec(
        "corpora",
        "The corpora: utterances, vocabulary, slots and lengths",
        "train dev test test_in_training vocabulary slots mean_length min_length max_length "
        "cross_validated repairs hard outside_systems intents spans_left_out intents_left_out "
        "kind test_repeats nested outside_flat_view copy_of",
    ),
    TableSpec(
        "headline",
        "The main figures of the whole test set, for spans and for intents",
        "measure labels model best best_low best_high margin open open_low open_high "
        "disputed disputed_low disputed_high copied copied_low copied_high committee "
        "agreed unit units effective_units committee_version",
    ),
    TableSpec(
        "published",
        "The best published score that the catalog has for this very test set",
        "measure score system source differs",
    ),
    TableSpec(
        "basis",
        "The figures behind the verdict: those of the test set without its copies, and in scope",
        "measure labels model best best_low best_high margin open open_low open_high "
        "disputed disputed_low disputed_high agreed units effective_units runs pairs "
        "pairs_told_apart is_in_scope unseen unseen_label may_be_out_of_scope",
    ),
    TableSpec(
        "plan",
        "What to do, in the order of the points at stake",
        "step kind label title measure points evidence action command examples doubts_labels",
    ),
    TableSpec(
        "plan_examples",
        "The examples that each step of the plan is about",
        "step split file line text intent proposed proposed_intent excerpt",
    ),
    TableSpec(
        "findings",
        "What `check` finds besides leaks: how many of each kind, and the first",
        "kind findings file line message",
    ),
    TableSpec(
        "tagging",
        "Each system's span precision, recall and F1",
        "model precision recall f1 f1_low f1_high runs f1_sd margin matched_by distinct failed",
    ),
    TableSpec(
        "pretrained",
        "The pretrained model of each member that takes one, or why the member was left out",
        "member model revision layers chosen_for why_left_out",
    ),
    TableSpec(
        "clusters",
        "The four clusters, as counts and shares of slot words",
        "cluster words share all_words",
    ),
    TableSpec(
        "cluster_slots",
        "The slots of each cluster's words, commonest first",
        "cluster slot words share",
    ),
    TableSpec(
        "predictability",
        "How well each cluster is predicted from the corpus alone",
        "cluster precision recall f1",
    ),
    TableSpec(
        "comparisons",
        "Paired tests between systems, with Holm's correction",
        "model other gap gap_low gap_high p_value detectable_gap p_holm significant confidence",
    ),
    TableSpec(
        "committee",
        "I1 with each member left out, and the share of the others' failures it rescues",
        "left_out i1 change rescues",
    ),
    TableSpec(
        "spread",
        "The indicators over seeds, and how often a slot word keeps its cluster",
        "measure seeds mean sd min max",
    ),
    TableSpec(
        "breakdown",
        "The clusters' shares of slot words, by each factor",
        "factor value words ac ae nc ne",
    ),
    TableSpec(
        "remedies",
        "The words that no system gets right, with the plan's remedy for their label",
        "cluster predictable remedy words slot",
    ),
    TableSpec(
        "hard_subset",
        "How well the hard subset separates two members that did not help to choose it",
        "model other utterances gap random_gap separation random_separation beats_random",
    ),
    TableSpec(
        "slots",
        "Each system's scores by slot, and the F1 that its errors there cost",
        "model slot precision recall f1 train_spans dev_spans test_spans correct predicted "
        "at_stake",
        not_texts="predicted",
    ),
    TableSpec(
        "errors",
        "Each system's span errors by kind, and its recall on seen, unseen and inner spans",
        "model macro_f1 correct missed spurious wrong_slot wrong_boundary wrong_both "
        "seen_spans seen_recall unseen_spans unseen_recall inner_spans inner_recall "
        "invented not_in_text",
    ),
    TableSpec(
        "matching",
        "Span scores under the four ways of matching of SemEval 2013",
        "model scheme precision recall f1",
    ),
    TableSpec(
        "confusion",
        "Each slot of the reference against the slot that a system gave",
        "model slot predicted kind spans",
    ),
    TableSpec(
        "intents",
        "Each system's intent accuracy, macro F1 and whole-frame accuracy",
        "model accuracy macro_f1 accuracy_low accuracy_high runs accuracy_sd "
        "frame_accuracy frame_low frame_high tagger commonest margin failed",
    ),
    TableSpec(
        "intent_clusters",
        "The four clusters, as counts and shares of the utterances that have an intent",
        "cluster utterances share share_low share_high",
    ),
    TableSpec(
        "intent_comparisons",
        "Paired tests of intent accuracy, with Holm's correction",
        "model other gap gap_low gap_high p_value detectable_gap p_holm significant confidence",
    ),
    TableSpec(
        "intent_scores",
        "Each system's scores by intent",
        "model intent precision recall f1 train_utterances dev_utterances test_utterances",
    ),
    TableSpec(
        "intent_confusion",
        "The intents that each system takes for others, commonest first",
        "model intent predicted utterances example file line",
    ),
    TableSpec(
        "rejection",
        "Each system's accuracy in scope, and how well it rejects what is out of scope",
        "model accuracy_before_rejection accuracy_before_rejection_low "
        f"accuracy_before_rejection_high {_ON_REJECTION} out_of_scope_auroc out_of_scope_auroc_low "
        "out_of_scope_auroc_high never_reject always_reject in_scope_utterances "
        "out_of_scope_utterances",
    ),
    TableSpec(
        "rejection_curve",
        "Each system's scores if it rejects the answers whose confidence is under a threshold",
        "model threshold accuracy in_scope_accuracy out_of_scope_recall out_of_scope_precision "
        "rejected",
    ),
    TableSpec(
        "equal_rejection",
        "Each system's scores if it rejects as many utterances as the one that rejects most",
        f"model {_ON_REJECTION}",
    ),
    TableSpec(
        "rejection_comparisons",
        "Paired tests in scope before rejection, and at equal rejection, with Holm's correction",
        "compared model other gap gap_low gap_high p_value detectable_gap p_holm significant "
        "confidence",
    ),
    TableSpec(
        "advice",
        "The slots and intents that cost the best system most, or have few examples",
        "kind name model train_examples test_examples at_stake remedy confused_with",
    ),
    TableSpec(
        "leaks",
        "The utterances that an earlier split gives away",
        "split other_split kind utterance file line text other_file other_line other_text",
    ),
    TableSpec(
        "leak_scores",
        "Each system's score with and without the test utterances that leak",
        "model measure whole_test without_exact without_copies without_groups without_any "
        "on_copies",
    ),
    TableSpec(
        "label_shift",
        "The slots, intents and phrases whose labels differ between splits by more than chance",
        "kind label phrase split uses total other_split other_uses other_total p_value file line",
    ),
    TableSpec(
        "unlabelled",
        "The long stretches that have no label, though the rest of the corpus is dense",
        "lacks split utterances expected file line last_file last_line",
    ),
    TableSpec(
        "learning_curve",
        "Each member's score on parts of the training split, and its gain over the part before",
        "model measure train_size score score_low score_high gain gain_low gain_high",
    ),
    TableSpec(
        "traffic",
        "How far the test set resembles real traffic, and how much of that training lacks",
        "messages different resemblance resemblance_low resemblance_high "
        "unfamiliar unfamiliar_low unfamiliar_high test_different "
        "test_unfamiliar test_unfamiliar_low test_unfamiliar_high in_corpus topics "
        "live_answers live_rejects live_rejects_low live_rejects_high live_rejects_unfamiliar "
        "live_unknown live_differs live_differs_low live_differs_high "
        "confidence_if_same confidence_if_not "
        "other_turns empty payloads too_long read_as compared_by",
    ),
    TableSpec(
        "traffic_labels",
        "Each label's share of the familiar messages, as one model labels test set and traffic",
        "kind label test_share test_share_low test_share_high "
        "traffic_share traffic_share_low traffic_share_high gap p_value p_holm significant",
    ),
    TableSpec(
        "traffic_live",
        "Where the live model and the audit's classifier give a familiar message different intents",
        "live_intent intent messages different line",
    ),
    TableSpec(
        "grammar",
        "The grammar's errors by form and training size",
        "form train_size topic_error joint_error f1 nonterminals rules",
    ),
    TableSpec(
        "grammar_coverage",
        "The grammar with topics removed and restored, and with a whole library",
        "variant form train_size topic_error joint_error f1 nonterminals rules warnings",
    ),
    TableSpec(
        "ranking",
        "Tests of the gap in I2 between corpora, with Holm's correction",
        "other gap standard_error shared_utterances p_value p_holm significant",
        compares_corpora=True,
    ),
)
TABLES = {table.name: table for table in _TABLES}
CORPUS_TABLES = {table.name: table for table in _TABLES if not table.compares_corpora}

# Every audit has these. If one has no rows, nothing was found, and that is an answer too.
USUAL_TABLES = (
    *("corpora", "headline", "basis", "plan", "plan_examples", "advice"),
    *("findings", "leaks", "leak_scores", "label_shift", "unlabelled"),
)
# The same holds for each of these, in an audit that has the table beside it.
_GOES_WITH = {
    "cluster_slots": "tagging",
    "confusion": "tagging",
    "remedies": "tagging",
    "intent_confusion": "intents",
    "traffic_labels": "traffic",
}


def that_apply(tables: Mapping[str, Sized]) -> list[str]:
    """Return the names of the tables to write. The others are empty for this kind of audit."""
    return [
        name for name in tables if name in USUAL_TABLES or len(tables[_GOES_WITH.get(name, name)])
    ]
