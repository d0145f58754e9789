"""From the review page in Chromium to the user's files."""

import gzip
import json
import subprocess
import sys
from base64 import b64decode
from contextlib import contextmanager
from itertools import product

import pytest
import requests
from playwright.sync_api import expect

from assistants import CITIES, CSV_TEST, CSV_TRAIN, DAYS, RASA, audit_csv, audit_rasa, restored
from slotgauge import Results, read_corpus
from slotgauge._review.page.offline import offline_page
from stages import audit
from support import called, said

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)  # other tests may have the cores

MARKUP = "</script><img/src=x/onerror=alert(1)>"
FIND_A_CARD = """async ([text, reason, queue]) => {
  const has = (selector, part) => document.querySelector(selector).textContent.includes(part);
  for (let number = queue === "traffic" ? 1 : 0; number < 60; number++) {
    const drawn = new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.querySelector("#card"), { childList: true }));
    history.pushState({}, "", `#${queue}/${number}`);
    dispatchEvent(new Event("popstate"));
    await drawn;
    if (has("#utterance", text) && has("#card h1", reason)) return true;
  }
}"""


def in_layers(texts):
    """Return columns with a layer of tags for the outer spans, and one for the inner."""
    lines = []
    for utterance in map(said, texts):
        inner = [span for span in utterance.spans if utterance.tags[span.start][2:] != span.slot]
        second = type(utterance)(utterance.words, tuple(inner)).tags
        lines += [*map("\t".join, zip(utterance.words, utterance.tags, second, strict=True)), ""]
    return "\n".join(lines)


@pytest.fixture(scope="module")
def audits(tmp_path_factory):
    """In the columns, a system's answers decide what is suspect."""
    folder = tmp_path_factory.mktemp("audits")
    usual = [f"in [{city}](LOC) {day}" for city, day in product(CITIES, DAYS)]
    usual += [f"the [Rajya Sabha](ORG) met {day}" for day in DAYS] + ["[[Bern](LOC) Zoo](ORG) shut"]
    labelled = ["the [Rajya](ORG) Sabha sat", "see [Oslo Zoo](ORG) now", f"near Lima {MARKUP}"]
    answered = [
        "the [Rajya Sabha](ORG) sat",
        "see [Oslo](LOC) Zoo now",
        f"near [Lima](LOC) {MARKUP}",
    ]
    labelled += [f"from Rome {number}" for number in range(3)]
    answered += [f"from [Rome](LOC) {number}" for number in range(3)]
    right = [f"past [{city}](LOC) {day} too" for city, day in product(CITIES, DAYS * 2)]
    right = [f"{text} {number}" for number, text in enumerate(right)]
    files = {
        "columns/data/train.tsv": in_layers(usual),
        "columns/data/test.tsv": in_layers(labelled + right),
        "columns/system.tsv": in_layers(answered + right),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        for name, audit_it in (("rasa", audit_rasa), ("csv", audit_csv)):
            (folder / name).mkdir()
            patch.chdir(folder / name)
            audit_it()
    columns = folder / "columns"
    entry = {"columns": "1,2+3", "predictions": {"mine": str(columns / "system.tsv")}}
    audit(columns / "data", [], columns / "audit", with_page=False, **entry)
    return folder


@pytest.fixture
def enter(audits, monkeypatch):
    """Go to a project as it was audited."""

    def enter(name):
        monkeypatch.chdir(restored(audits / name))
        return audits / name

    return enter


@pytest.fixture
def browser(chromium):
    """Its tabs must not complain, as they would of a broken script or of one that is forbidden."""
    with chromium.new_context(has_touch=True) as context:
        complaints = []
        context.on("weberror", lambda error: complaints.append(error.error))
        context.on("dialog", complaints.append)
        context.on("console", lambda line: "Policy" in line.text and complaints.append(line.text))
        yield context
    assert complaints == []


@contextmanager
def served(*arguments):
    command = [sys.executable, "-m", "slotgauge", "review", "open", *arguments, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.address = server.stdout.readline().split()[-1]
            yield server
        finally:
            server.terminate()


class Tab:
    def __init__(self, browser, address):
        self.page = browser.new_page()
        self.page.goto(address)
        self.shows("#tally", "decided")

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def decide(self, *keys):
        """Press keys that lead to another card."""
        before = self.page.query_selector("#utterance")
        self.press(*keys)
        before.wait_for_element_state("hidden")

    def find(self, text, reason="", queue="suspects"):
        assert self.page.evaluate(FIND_A_CARD, [text, reason, queue]), f"no card has {text!r}"

    def word(self, text):
        return self.page.locator("#utterance .word").get_by_text(text, exact=True)

    def pick(self, name):
        self.page.get_by_role("option", name=name, exact=True).click()

    def has_decided(self, count):
        expect(self.page.locator("#yield a")).to_have_count(count)


def patched(*arguments):
    called("review", "apply", "audit", *arguments, "--patch", "fix.patch")
    subprocess.run(["git", "apply", "fix.patch"], check=True)


def labels_in(path):
    return [str(utterance) for utterance in read_corpus(path, columns="1,2+3").utterances]


def test_a_rasa_project_is_corrected_from_two_tabs(browser, enter):
    folder = enter("rasa")
    with served("audit") as server:
        one, other = Tab(browser, server.address), Tab(browser, server.address)
        one.find("I'm off to New York", "span")
        one.word("New").drag_to(one.word("York"))
        expect(one.page.get_by_text("Keep the spans there too")).to_have_count(0)  # Rasa is flat
        one.pick("city")
        one.page.reload()  # the draft is kept, though it is not saved
        one.shows("#utterance .span", "New York")
        one.decide("Enter")

        other.has_decided(1)
        other.find("Kyiv", "intent")
        other.press("i")
        other.page.get_by_role("combobox").fill("weat")
        other.press("Enter")
        other.decide("Enter")

        one.has_decided(2)
        one.find("fly to", "intent")
        one.press("c")
        one.pick("weather")
        one.press("Escape")
        one.shows("#intent", "book")
        one.decide("s")
        one.has_decided(2)

        server.terminate()
        server.wait()
        one.press("r")
        one.shows("#problem", "no longer running")
        one.has_decided(2)
    patched()
    moved = "    - will it rain in [Kyiv](city)?\n"
    expected = RASA.replace("New [York]", "[New York]").replace(moved, "") + moved
    assert (folder / "data/nlu.yml").read_text() == expected


def test_messages_are_labelled_and_added_to_a_rasa_project(browser, enter):
    folder = enter("rasa")
    with served("audit") as server:
        tab = Tab(browser, server.address)
        tab.page.get_by_role("link", name="Traffic 6").click()
        tab.shows("#card", "of the traffic")
        tab.find("Riga", queue="traffic")
        tab.decide("a")

        tab.find("refund", queue="traffic")
        tab.word("I").drag_to(tab.word("refund"))
        tab.press("Delete", "i")
        tab.page.get_by_role("combobox").fill("complain")
        tab.pick("New intent: complain")
        tab.decide("Enter")

        tab.find("snow", queue="traffic")
        tab.word("Any").drag_to(tab.word("?"))
        tab.press("Delete")
        tab.word("San").drag_to(tab.word("José"))
        tab.pick("city")
        tab.press("i")
        tab.pick("complain")  # it is listed by now
        tab.decide("Enter")

        tab.find("4111", queue="traffic")
        tab.decide("l")
        tab.find("hotel", queue="traffic")
        tab.decide("o")
        tab.decide("u")
        tab.shows("#tally", "4 of 6")
    patched()
    riga, weather = "    - fly to [Riga](city) today\n", "- intent: weather"
    new = "- intent: complain\n  examples: |\n    - I want a refund\n"
    new += "    - Any snow in [San José](city)?\n"
    text = (folder / "data/nlu.yml").read_text(encoding="utf-8")
    assert text == RASA.replace(weather, riga + weather) + new
    assert "4111" not in (folder / "audit/decisions.jsonl").read_text(encoding="utf-8")


def test_messages_are_added_to_a_table_from_the_page(browser, enter):
    folder = enter("csv")
    with served("audit") as server:
        tab = Tab(browser, f"{server.address}#traffic")
        tab.find("thanks", queue="traffic")
        tab.decide("o")
        tab.press("d")
        tab.shows("#changes", "This adds 1 utterance in data/train.csv")
        tab.page.get_by_text("Apply to my files").click()
        tab.shows("#changes", "Added 1 utterance")
        tab.press("Escape", "u")
        tab.shows("#problem", "already in your files")
        tab.find("parcel", queue="traffic")
        tab.decide("a")
    patched()
    added = "thanks a lot for that,oos\nwhere is my parcel,track\n"
    assert (folder / "data/train.csv").read_text() == CSV_TRAIN + added
    assert (folder / "data/test.csv").read_text() == CSV_TEST


def test_the_offline_file_holds_no_message(browser, enter):
    page = enter("csv") / "review.html"
    page.write_text(offline_page(Results("audit"), "c"), encoding="utf-8")
    packed = Tab(browser, page.as_uri()).page.locator("#packed").text_content()
    data = gzip.decompress(b64decode(packed)).decode()
    assert ("lamp" in data, "parcel" in data) == (True, False)


def correct_the_columns(tab):
    """Return the test utterances that this changes."""
    tab.find("Sabha sat")
    tab.word("Rajya").click()
    tab.press("Shift+ArrowRight", "Enter")
    tab.decide("Enter")

    tab.find("Oslo Zoo")
    tab.word("Oslo").tap()
    tab.pick("LOC")
    tab.decide("Enter")

    tab.find("near Lima")
    tab.shows("#utterance", MARKUP)
    tab.decide("a")
    tab.decide("u")
    tab.shows("#utterance", "near Lima")

    tab.find("from Rome 1")
    tab.decide("r")
    tab.find("from Rome 0")
    tab.decide("Shift+A")
    tab.page.go_back()
    tab.shows("#outcome", "Accepted")
    tab.decide("r")
    tab.decide("u")  # it brings back the decision that was replaced
    tab.shows("#outcome", "Accepted")
    tab.page.reload()
    tab.shows("#outcome", "Accepted")
    return [
        *("the [Rajya Sabha](ORG) sat", "see [[Oslo](LOC) Zoo](ORG) now", f"near Lima {MARKUP}"),
        *("from [Rome](LOC) 0", "from Rome 1", "from [Rome](LOC) 2"),
    ]


def test_columns_get_the_diff_that_was_shown(browser, enter):
    folder = enter("columns")
    with served("audit") as server:
        tab = Tab(browser, server.address)
        expected = correct_the_columns(tab)
        tab.press("d")
        tab.shows("#changes", "4 utterances in data/test.tsv")

        other = Tab(browser, server.address)
        other.find("near Lima")
        other.decide("r")
        tab.page.get_by_text("Apply to my files").click()
        tab.shows("#changes", "out of date")
        tab.press("Escape", "d")
        tab.shows("#changes", "4 utterances")
        shown = tab.page.locator("#changes pre > span").all_text_contents()
        called("review", "apply", "audit", "--patch", "fix.patch")
        assert shown[:-1] == (folder / "fix.patch").read_text().splitlines()

        tab.page.get_by_text("Apply to my files").click()
        tab.shows("#changes", "Corrected 4 utterances")
        assert labels_in("data/test.tsv")[:6] == expected
        subprocess.run(["git", "apply", "--reverse", "--check", "fix.patch"], check=True)

        tab.press("Escape")
        tab.page.get_by_text("Random sample").click()
        tab.shows("#card h1", "Utterance 1:")
        expect(tab.page.locator("#proposal, #evidence li")).to_have_count(0)
        tab.press(*"r" * 15, *"w" * 5)  # keys that are typed ahead are not lost
        tab.page.wait_for_selector("#estimate", timeout=120_000)
        found = json.loads(called("review", "estimate", "audit", "--json"))
        assert (found["decided"], found["found_wrong"]) == (20, 5)
        tab.shows("#estimate", f"{found['wrong']:.1f}% of the 30")

        require_that_others_are_refused(server.address)


def require_that_others_are_refused(address):
    origin, path = address.rsplit("/", 2)[0], "api/changes"
    with requests.Session() as client:
        client.trust_env = False
        assert client.post(address + path, headers={"Origin": origin}).status_code == 200
        assert client.post(f"{origin}/{path}", headers={"Origin": origin}).status_code == 404
        assert client.post(address + path).status_code == 403
        assert client.post(address + path, headers={"Origin": "null"}).status_code == 403
        assert client.get(address, headers={"Host": "example.org"}).status_code == 400


def test_the_offline_files_download_is_applied(browser, enter):
    folder = enter("columns")
    (folder / "review.html").write_text(offline_page(Results("audit"), "c"), encoding="utf-8")
    tab = Tab(browser, (folder / "review.html").as_uri())
    tab.page.set_viewport_size({"width": 360, "height": 640})
    expected = correct_the_columns(tab)
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
    with tab.page.expect_download() as download:
        tab.press("d")
    download.value.save_as("download.jsonl")
    patched("download.jsonl")
    assert labels_in("data/test.tsv")[:6] == expected


def test_it_says_when_going_on_no_longer_pays(browser, enter):
    page = enter("columns") / "review.html"
    page.write_text(offline_page(Results("audit"), "c"), encoding="utf-8")
    tab = Tab(browser, page.as_uri())
    tab.press(*"r" * 29)
    tab.shows("#yield", "0 found mislabelled in the last 29")
    expect(tab.page.locator("#progress .warning")).to_have_count(0)
    tab.press("r")
    tab.shows("#progress .warning", "no longer pay")


def test_disputes_are_settled_in_the_first_annotators_file(browser, file, monkeypatch):
    first = file("سفر\tO\nبه\tO\nتهران\tB-ORG\n\nin\tO\nOslo\tO\n", "first.conll")
    file("سفر\tO\nبه\tO\nتهران\tB-LOC\n\nin\tO\nOslo\tB-LOC\n", "second.conll")
    monkeypatch.chdir(first.parent)
    with served("first.conll", "second.conll") as server:
        tab = Tab(browser, server.address)
        tab.shows("#evidence", "second.conll")
        tab.word("به").click()
        tab.press("ArrowLeft")  # to the left is onwards
        tab.shows("#utterance .selected", "تهران")
        tab.press("Escape")
        tab.decide("a")
        tab.decide("r")
        tab.press("d")
        tab.page.get_by_text("Apply to my files").click()
        tab.shows("#changes", "Corrected 1 utterance")
    assert first.read_text() == "سفر\tO\nبه\tO\nتهران\tB-LOC\n\nin\tO\nOslo\tO\n"
