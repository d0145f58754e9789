"""Write the two synthetic demo corpora, and `faults.tsv`, the list of what was planted in them.

Three kinds of fault are planted in the test splits:
- a wrong label, on a value and in a context that training makes plain;
- an unseen name, with little around it to say what it is;
- an ambiguity: words that training labels now one way and now another.
"""

import random
import sys
from dataclasses import dataclass
from pathlib import Path

SIZES = {"train": 600, "test": 200}
FAULTS_OF_EACH_KIND = 10
AMBIGUOUS_SHARE_OF_TRAINING = 0.06


@dataclass
class Domain:
    """In templates, `{slot}` takes one of the values that are listed under the slot's last part."""

    templates: dict[str, str]
    values: dict[str, str]
    unseen: tuple[str, str, str]  # intent, template, names
    ambiguous: tuple[str, str]  # intent, templates that differ only in their slot


FLIGHTS = Domain(
    templates={
        "flight": "show me flights from {from.city} to {to.city} on {day} | "
        "i need a {period} flight to {to.city} from {from.city} | "
        "list {airline} flights leaving {from.city} {day} {period} | "
        "are there flights to {to.city} before {time} | "
        "i want to fly from {from.city} to {to.city} with {airline}",
        "fare": "how much is a {cabin} ticket from {from.city} to {to.city} | "
        "what is the fare to {to.city} on {airline} | cheapest {cabin} fare from {from.city}",
        "transport": "is there a {vehicle} in {city} | i need a {vehicle} in {city} at {time}",
    },
    values={
        "city": "lisbon|oslo|cairo|new delhi|buenos aires|nairobi|lima|kuala lumpur|perth|quebec",
        "day": "monday|tuesday|wednesday|thursday|friday|saturday|sunday",
        "period": "morning|afternoon|evening|late night",
        "airline": "blue heron|polar air|sunhop|meridian airways",
        "time": "6 am|9 am|noon|2 pm|5 pm|11 pm",
        "cabin": "economy|business class|first class",
        "vehicle": "taxi|bus|rental car|train",
    },
    unseen=(
        "flight",
        "{airline} flights",
        "kestrel|aurora wings|zephyr|cloud nine|tern|albatross|jetty|skylark|red kite|petrel",
    ),
    ambiguous=("flight", "{from.city} please | {to.city} please"),
)
MUSIC = Domain(
    templates={
        "play": "play some {genre} by {artist} | put on the song {track} | "
        "i want to hear {artist} in the {room} | play the album {album} in the {room}",
        "add": "add {track} to my {playlist} playlist | put {artist} on the {playlist} playlist",
        "volume": "set the volume to {level} in the {room} | turn the {genre} down to {level}",
    },
    values={
        "genre": "jazz|folk|hip hop|soul|techno|blues",
        "artist": "the paper kettles|low orbit|velvet gravel|moth parade|the tin lanterns",
        "track": "glass river|one more mile|salt|winter signal|open window",
        "album": "glass river|northern rooms|salt|small hours|open window",
        "room": "kitchen|living room|garage|bedroom",
        "playlist": "road trip|workout|rainy day|focus",
        "level": "two|five|seven|ten",
    },
    unseen=(
        "play",
        "play {artist}",
        "copper owls|dune choir|fern|static bloom|pale engines|wicker|neon moss|brine|kiln",
    ),
    ambiguous=("play", "play {track} | play {album}"),
)

Tagged = list[tuple[str, str]]


def choose(options: str, rng: random.Random) -> str:
    return rng.choice(options.split("|")).strip()


def fill(template: str, values: dict[str, str], rng: random.Random) -> Tagged:
    tagged = []
    for piece in template.split():
        if piece.startswith("{"):
            slot = piece.strip("{}")
            first, *rest = choose(values[slot.rpartition(".")[2]], rng).split()
            tagged += [(first, f"B-{slot}"), *((word, f"I-{slot}") for word in rest)]
        else:
            tagged.append((piece, "O"))
    return tagged


def utterance(domain: Domain, fault: str | None, rng: random.Random) -> tuple[str, Tagged, int]:
    """Return an intent, its tagged words, and the position of the fault if there is one."""
    intent, templates = rng.choice(list(domain.templates.items()))
    values = domain.values
    if fault == "ambiguity":
        intent, templates = domain.ambiguous
    if fault == "unseen name":
        intent, templates, names = domain.unseen
        values = dict.fromkeys(values, names)
    tagged = fill(choose(templates, rng), values, rng)
    position = rng.choice([index for index, (_, tag) in enumerate(tagged) if tag[0] == "B"])
    if fault == "wrong label":
        slot = tagged[position][1][2:]
        wrong = rng.choice([None, rng.choice([name for name in values if name not in slot])])
        tagged = [
            (word, (tag[:2] + wrong if wrong else "O") if tag[2:] == slot else tag)
            for word, tag in tagged
        ]
    return intent, tagged, position


def generate(folder: Path) -> None:
    planted = ["corpus\tutterance\tposition\tfault"]
    for name, domain in {"flights": FLIGHTS, "music": MUSIC}.items():
        rng = random.Random(name)
        for split, size in SIZES.items():
            faults: list[str | None] = ["ambiguity"] * int(size * AMBIGUOUS_SHARE_OF_TRAINING)
            if split == "test":
                faults = ["wrong label", "unseen name", "ambiguity"] * FAULTS_OF_EACH_KIND
            faults += [None] * (size - len(faults))
            rng.shuffle(faults)
            lines = ["# This corpus is synthetic: generate.py wrote it, and planted faults.", ""]
            for number, fault in enumerate(faults):
                intent, tagged, position = utterance(domain, fault, rng)
                lines += [f"# intent = {intent}", *map("\t".join, tagged), ""]
                if fault and split == "test":
                    planted.append(f"synthetic-{name}\t{number}\t{position}\t{fault}")
            (folder / f"{name}.{split}.conll").write_text("\n".join(lines), encoding="utf-8")
    (folder / "faults.tsv").write_text("\n".join(planted) + "\n", encoding="utf-8")


if __name__ == "__main__":
    generate(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
