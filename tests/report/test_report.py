"""The page in Chromium."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from slotgauge import Results, read_corpus
from slotgauge._report.browser import browser_data
from slotgauge._report.page import _templates
from support import DEMO, Project

WORD, SLOT, NAME = (
    "</script><img/src=x/onerror=alert(1)>",
    "</script><i>day&amp;",
    "../</script><b>{x}</b>'$(a)`b`&amp;",
)
pytestmark = pytest.mark.workflow


@pytest.fixture(scope="module")
def results(audited, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("report") / "project", like=audited)
    for split in ("train", "test"):
        text = (DEMO / f"flights.{split}.conll").read_text()
        (project.folder / split).write_text(
            text.replace("oslo", WORD)
            .replace("-day", f"-{SLOT}")
            .replace("\nme\t", "\ndo\tO\nn't\t")
        )
    project.config["corpora"][NAME] = {"train": "train", "test": "test"}
    project.run()
    return Results(project.folder / "results")


@pytest.fixture(scope="module")
def page(chromium, results):
    page = chromium.new_page()
    page.requested, page.complaints = [], []
    page.on("request", lambda request: page.requested.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda complaint: page.complaints.append(complaint))
    page.goto((results.folder / "report.html").as_uri())
    return page


@pytest.fixture
def fresh(page):
    """The page as it opens."""
    page.goto(page.url.partition("#")[0])
    page.set_viewport_size({"width": 1200, "height": 800})
    page.emulate_media(media="screen", color_scheme="light")
    return page


def shows(page, words, chosen):
    numbers = words.loc[chosen, "utterance"].unique()
    assert len(numbers)
    expect(page.locator("#count")).to_have_text(f"{len(numbers)} of 200")
    assert page.locator(".utterance .rank").all_text_contents() == [f"#{n}" for n in numbers[:25]]


def test_filters_and_search_show_the_right_utterances(fresh, results):
    page, words = fresh, results.words("flights")
    page.select_option("#cluster", "unsolved")
    shows(page, words, words.cluster.ne("AC"))
    page.select_option("#cluster", "AE")
    shows(page, words, words.cluster.eq("AE"))
    page.select_option("#slot", "airline")
    shows(page, words, words.cluster.eq("AE") & words.reference.str.endswith("airline"))
    page.select_option("#cluster", "")
    page.select_option("#slot", "")
    page.fill("#search", "LISBON")
    shows(page, words, words.word.eq("lisbon"))
    page.fill("#search", "")
    page.click("#more")
    expect(page.locator(".utterance")).to_have_count(50)


@pytest.mark.parametrize("search", ["don't", "don’t", "do n't"])
def test_a_search_finds_what_the_tokeniser_cut(fresh, results, search):
    fresh.select_option("#corpus", label=NAME)
    fresh.fill("#search", search)
    shows(fresh, results.words(NAME), results.words(NAME).word.eq("n't"))


def test_a_view_survives_reload_and_back(fresh, results):
    page, flights, other = fresh, results.words("flights"), results.words(NAME)
    page.select_option("#slot", "day")
    page.select_option("#corpus", label=NAME)
    page.select_option("#cluster", "NC")
    page.reload()
    shows(page, other, other.cluster.eq("NC"))
    expect(page.locator("#count")).to_be_in_viewport()
    page.go_back()
    page.go_back()
    shows(page, flights, flights.reference.str.endswith("day"))
    values = [page.input_value(f"#{name}") for name in ("corpus", "cluster", "slot")]
    assert values == ["flights", "", "day"]
    page.click("#errors-2 summary")
    page.reload()
    expect(page.locator("#errors-2 table").first).to_be_visible()


def test_a_bar_a_cell_and_a_suspect_lead_to_their_utterances(fresh, results):
    page, words = fresh, results.words("flights")
    page.locator("#indicators svg a[*|href$='flights&cluster=NC']").click()
    shows(page, words, words.cluster.eq("NC"))
    expect(page.locator("#count")).to_be_in_viewport()
    page.locator("#corpus-1 svg").first.get_by_text("crf").click()
    shows(page, words, words.tag_crf.ne(words.reference))

    page.click("#why-1 summary")
    cell = page.locator("#why-1 td a").first
    is_its_slot = words.reference.str[2:].eq(cell.text_content())
    cell.click()
    shows(page, words, is_its_slot & words.cluster.ne("AC"))

    page.click("#suspects-1 summary")
    page.locator("#suspects-1 .suspect a").first.click()
    shows(page, words, words.utterance.eq(results.suspects("flights").utterance[0]))


def test_the_browser_shows_inner_spans_and_the_errors_on_them(chromium, nested, fresh):
    page = chromium.new_page()
    page.goto((nested.folder / "report.html").as_uri())
    expect(page.locator("#browser .note")).to_contain_text("flat view")
    expect(fresh.locator("#browser .note")).not_to_contain_text("flat view")
    page.select_option("#slot", "city")
    expect(page.locator("#count")).to_have_text("40 of 40")
    page.select_option("#system", "crf")  # its tags are all right
    expect(page.locator("#count")).to_have_text("10 of 40")
    expect(page.locator(".also")).to_have_text(["also labelled Limacity"] * 10)
    expect(page.locator(".error")).to_have_text(["crf: missed Limacity"] * 10)


def test_a_table_sorts_by_number(fresh, results):
    fresh.click("#errors-1 summary")
    table = fresh.locator("#errors-1 .table", has_text="Each slot")
    counts = results.table("slots").query("corpus == 'flights' and model == 'crf'").train_spans
    for is_reversed in (True, False):
        table.get_by_role("button", name="Train spans").click()
        shown = table.locator("td:nth-child(5)").all_text_contents()
        assert list(map(int, shown)) == sorted(counts, reverse=is_reversed)


def test_a_phones_first_screen_has_the_conclusions(fresh):
    fresh.set_viewport_size({"width": 360, "height": 640})
    fresh.evaluate("scrollTo(0, 0)")
    hardest = fresh.get_by_text("are equally hard")  # one corpus is a copy of the other
    for shown in (hardest, *fresh.locator("#overview strong").all()):
        expect(shown).to_be_in_viewport(ratio=1)
    expect(fresh.locator("#overview strong")).to_have_count(2)
    expect(fresh.locator("#verdict details:not(.plan details)")).to_have_count(0)


def test_an_error_shows_on_a_phone_without_scrolling_sideways(fresh, results):
    fresh.set_viewport_size({"width": 360, "height": 640})
    fresh.select_option("#system", "crf")
    assert fresh.evaluate("document.documentElement.scrollWidth") <= 360
    assert fresh.locator(".utterance").evaluate_all("all => all.every(u => u.scrollWidth <= 360)")
    words = results.words("flights")
    wrong = words[words.tag_crf.ne(words.reference)].iloc[0]
    expect(fresh.locator(".utterance .error", has_text="crf").first).to_contain_text(wrong.word)


def test_terms_are_explained_under_their_table(fresh):
    explained = fresh.locator("#indicators .table").first.locator("dfn").all_text_contents()
    assert {"Best F1", "Open", "I1", "I2", "Detectable gap"} <= set(explained)


def test_it_has_a_dark_theme_and_prints_whole_in_light_colours(fresh):
    def style(selector, name):
        return fresh.locator(selector).first.evaluate(f"one => getComputedStyle(one).{name}")

    fresh.emulate_media(color_scheme="dark")
    assert style("body", "backgroundColor") == "rgb(20, 23, 27)"
    assert style("svg text", "fill") == style("body", "color")
    fresh.emulate_media(media="print")
    fresh.set_viewport_size({"width": 718, "height": 1000})  # A4, within its margins
    fresh.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert style("body", "backgroundColor") == "rgb(255, 255, 255)"
    assert style(".NC", "printColorAdjust") == "exact"
    expect(fresh.locator(".suspect").last).to_be_visible()
    assert style(".scroll", "maxHeight") == "none"
    assert fresh.evaluate("document.documentElement.scrollWidth") <= 718


def test_markup_stays_text(fresh):
    page = fresh
    page.select_option("#corpus", label=NAME)
    page.select_option("#slot", label=SLOT)
    page.fill("#search", "onerror")
    assert WORD in page.locator(".utterance .word").all_text_contents()
    assert NAME in page.locator("#verdict h2").all_text_contents()
    assert NAME in page.locator("svg text").all_text_contents()
    expect(page.locator("img, b, i")).to_have_count(0)


def test_only_commands_are_set_as_code():
    with_code = _templates().get_template("parts.html").module.with_code
    assert with_code("Run `slotgauge split`.") == "Run <code>slotgauge split</code>."
    assert with_code("`folds: 3`") == "<code>folds: 3</code>"
    assert with_code("as in `` so `` or a`b`") == "as in `` so `` or a`b`"


def test_it_links_to_each_corpuss_review_page(chromium, results):
    page = chromium.new_page()
    page.goto((results.folder / "report.html").as_uri())
    page.locator("#verdict-2").get_by_text("Review labels").click()
    expect(page.locator("#corpus")).to_have_text(NAME)
    expect(page.locator("#tally")).to_have_text(re.compile(r"^0 of [1-9]\d* decided$"))


def test_the_page_asks_for_nothing_and_complains_of_nothing(page):
    asked = {url.partition("#")[0] for url in page.requested if not url.startswith("data:")}
    assert asked == {page.url.partition("#")[0]}
    assert page.complaints == []


def test_each_chart_is_saved_as_svg_and_as_pdf(fresh, results):
    files = sorted((results.folder / "figures").rglob("*.svg"))
    assert len(files) == fresh.locator("figure").count() > 0
    for file in files:
        assert not ElementTree.parse(file).findall(".//{*}a")
        assert file.with_suffix(".pdf").read_bytes().startswith(b"%PDF")


def test_the_hard_subset_is_a_corpus_of_the_utterances_with_an_nc_word(results):
    words = results.words("flights")
    chosen = words[words.cluster.eq("NC").groupby(words.utterance).transform("any")]
    hard = read_corpus(results.folder / "corpora/flights/hard.jsonl").utterances
    assert [tag for utterance in hard for tag in utterance.tags] == chosen.reference.tolist() != []


def test_a_large_corpus_is_cut_to_its_unsolved_utterances(results):
    data = browser_data(results, "flights", most_words=60)
    assert 40 < sum(len(row[1]) for row in data["rows"]) <= 60
    assert all(any(row[2][0]) for row in data["rows"])


def test_snakemakes_own_report_has_captions(project):
    project.run("--report", "snakemake.html")
    assert "each test word is sorted" in (project.folder / "snakemake.html").read_text()
