"""review.html: the page as one file, for a colleague who has nothing installed."""

from collections import defaultdict
from collections.abc import Sequence

from slotgauge._results.folder import Results
from slotgauge._review import asking, sample
from slotgauge._review.blanks import VERSION, Blanks
from slotgauge._review.page.cards import Cards, Json
from slotgauge._review.page.document import offline_html
from slotgauge._review.page.editing_rules import editing_rules
from slotgauge._review.page.evidence import Evidence
from slotgauge._review.questions import Question, decision_of

MOST_SUSPECTS = 10_000  # it keeps the file small enough to mail
SAMPLE_SIZE, SAMPLE_SEED = 200, 1


def offline_page(results: Results, name: str) -> str:
    blanks = Blanks.of_audit(results, name)
    cards = Cards(blanks, Evidence.of_audit(results, name, blanks.corpus), seeks_precedents=False)
    suspects = asking.Suspects(results, name).ranked(None)
    notes = asking.weak_committees(results, name)
    if len(suspects) > MOST_SUSPECTS:
        notes.append(f"These are the top {MOST_SUSPECTS:,}. `slotgauge review open` has them all.")
    tables = [results.suspects(name), results.intent_suspects(name)]
    drawn = sample.sampled(blanks.corpus, tables, SAMPLE_SIZE, SAMPLE_SEED)
    how_to_estimate = "Skip none. `slotgauge review estimate` makes an estimate of your download."
    return offline_html(
        {
            "version": VERSION,
            "corpus": name,
            "rules": editing_rules(blanks.corpus, results.manifest["settings"]["corpora"][name]),
            "queues": [
                _queue("suspects", suspects[:MOST_SUSPECTS], notes, blanks, cards),
                _queue("sample", drawn, [how_to_estimate], blanks, cards),
            ],
        }
    )


def _queue(
    name: str, questions: Sequence[Question], notes: list[str], blanks: Blanks, cards: Cards
) -> Json:
    groups = defaultdict(list)
    for number, question in enumerate(questions):
        if question.proposed:
            groups[decision_of(blanks.corpus, question)].append(number)
    return {
        "name": name,
        "size": len(questions),
        "notes": notes,
        "groups": [group for group in groups.values() if len(group) > 1],
        "cards": [cards.of(one) | {"number": number} for number, one in enumerate(questions)],
    }
