"""Real systems' outputs give their published figures, or those of a few plain lines."""

import json
import re
from ast import literal_eval
from collections import Counter

import pytest

import slotgauge
from support import called

PUBLISHED = {
    "uh_ritual": 41.86,
    "spinningbytes.txt": 40.78,
    "sjtu_adapt.txt": 40.42,
    "arcada": 39.98,
    "flytxt": 38.35,
    "mic-cis.txt": 37.06,
    "drexel_cci": 26.30,
}


def scored(*arguments):
    found = json.loads(called("score", *arguments, "--json"))
    return found["correct"], found["predicted"], found["reference"]


def counted(pairs):
    """Each pair has one sentence's labels: the reference's, and then the system's."""
    pairs = [(Counter(right), Counter(said)) for right, said in pairs]
    correct = sum((right & said).total() for right, said in pairs)
    return correct, sum(s.total() for _, s in pairs), sum(r.total() for r, _ in pairs)


def folded(values):
    return [("".join(value.split()).casefold(), slot) for value, slot in values]


def test_the_submissions_to_wnut17(shared):
    folder = shared / "outputs/wnut17"
    reference = slotgauge.read_corpus(folder / "emerging.test.annotated")
    found = {n: slotgauge.score(reference, folder / "submissions" / n).f1 for n in PUBLISHED}
    assert found == pytest.approx(PUBLISHED, abs=0.005)


def test_pairs_of_values_beside_the_references(shared):
    path = shared / "outputs/llm-ccner-values/random_3_parsed_output.json"
    rows = json.loads(path.read_bytes())
    expected = counted((folded(r["gold_spans"]), folded(r["predicted_spans"])) for r in rows)
    with pytest.raises(slotgauge.SlotgaugeError, match=r"utterance\. Name it with --keys text="):
        scored(path)
    assert scored(path, "--keys", "text=gold_sent_str") == expected


def test_maps_from_value_to_type_in_strings(shared):
    path = shared / "outputs/llm-labelled-wikigold/train_shuffle_42_demo_pool_std_500.json"
    sides = [(r["label"], r["self_annotate"]["prediction"]) for r in json.loads(path.read_bytes())]
    expected = counted([folded(literal_eval(side).items()) for side in pair] for pair in sides)
    assert scored(path, "--prediction-key", "self_annotate.prediction") == expected


def test_a_folder_of_inline_markup(shared):
    folder = shared / "outputs/llm-vaers-inline"

    def marked(html):
        """Return each span's words and type, and how often those words came before it."""
        spans = re.finditer(r'<span class="(\w+)">(.*?)</span>', html)
        plain = [
            (re.sub(r"<.*?>|\s", "", html[: s.start()]), s[2].replace(" ", ""), s[1]) for s in spans
        ]
        return [(words, slot, before.count(words)) for before, words, slot in plain]

    def as_html(columns):
        html, last = "", "O"
        for word, tag in [*map(str.split, filter(None, columns.splitlines())), ("", "O")]:
            continues = tag == f"I{last[1:]}"
            html += "</span>" * (last != "O" and not continues)
            html += f'<span class="{tag[2:]}">' * (tag != "O" and not continues) + word
            last = tag
        return html

    expected = counted(
        (
            marked(as_html(gold.read_text())),
            marked((folder / f"gpt-4/{gold.stem}.html").read_text()),
        )
        for gold in (folder / "gold").iterdir()
    )
    assert expected[1:] == (486, 515)
    assert scored(folder / "gold", folder / "gpt-4") == expected
