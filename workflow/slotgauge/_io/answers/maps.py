"""The keys of a file's maps of slots: which are no slots, and which need a longer name."""

from collections import defaultdict
from collections.abc import Sequence

from slotgauge._io.answers import names
from slotgauge._io.answers.mentions import Findings
from slotgauge._io.answers.objects import Mention, Shape
from slotgauge._io.answers.wording import is_in, is_like_a_name


def drop_remarks(file: Sequence[Findings]) -> None:
    """A key such as `reason` is a slot only if a text somewhere has its value."""

    def may_be_a_remark(mention: Mention) -> bool:
        is_an_entry = mention.shape is Shape.ENTRY and not mention.is_an_argument
        key = mention.fields.get("key", "")
        return is_an_entry and (names.names_a_remark(key) or names.names_an_answer(key))

    slots = {
        mention.fields["key"]
        for one in file
        for mention in filter(may_be_a_remark, one.mentions)
        if is_in(mention.fields["value"], one.text)
        and not names.names_a_score(mention.fields["key"])
    }
    for one in file:
        one.mentions = [
            mention
            for mention in one.mentions
            if not may_be_a_remark(mention)
            or mention.fields["key"] in slots
            or (is_in(mention.fields["key"], one.text) and is_like_a_name(mention.fields["value"]))
        ]


def name_nested_slots(file: Sequence[Findings]) -> None:
    """If one answer has a city under `origin` and under `goal`, the first is `origin.city`."""

    def parent(mention: Mention) -> str:
        is_nested = mention.shape is Shape.ENTRY and mention.path
        return mention.path[-1] if is_nested and not names.names_a_wrapper(mention.path[-1]) else ""

    shared = set()
    for one in file:
        parents = defaultdict(set)
        for mention in filter(parent, one.mentions):
            parents[mention.fields["key"]].add(parent(mention))
        shared |= {key for key, its in parents.items() if len(its) > 1}
    for one in file if shared else ():
        for number, mention in enumerate(one.mentions):
            if parent(mention) and mention.fields["key"] in shared:
                key = f"{parent(mention)}.{mention.fields['key']}"
                one.mentions[number] = mention._replace(fields={**mention.fields, "key": key})
