"""The page in Chromium. Its figures come from the tables, and its lists from the answers."""

import json
import os
import random
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from slotgauge import Results
from slotgauge._io.writing.checked import write
from slotgauge._model.spans import Span
from slotgauge._report import verdict
from slotgauge._report.page import document, gauges
from slotgauge._report.page.views import Links
from slotgauge._results.tables import TABLES
from slotgauge._workflow.stages import report, tables
from slotgauge._workflow.stages.scoring_rules import rules_of_audit
from stages import audit
from support import said

WORD, SLOT, NAME = (
    "</script><img/src=x/onerror=alert(1)>",
    "</script><i>day&amp;",
    "../</script><b>{x}</b>'$(a)`b`&amp;",
)
AXE = Path(sys.prefix) / "node_modules/axe-core/axe.min.js"
KINDS = ["news", "chatbot", "nested", "by_values", "together"]
pytestmark = pytest.mark.slow


def news_corpus():
    """A document is split. The test set ends with an exact copy, a near one, and hostile text."""
    rng, corpus = random.Random(0), []
    fillers = said("we heard that today all do n't know when or why it rained").words
    for split, size in (("train", 50), ("dev", 6), ("test", 30)):
        for _ in range(size):
            names = [f"[{rng.choice(['', 'New '])}N{rng.randrange(25)}]" for _ in range(2)]
            first, second = (rng.choice(["PER", "LOC", "ORG"]) for _ in names)
            between = " ".join(rng.sample(fillers, 5))
            text = f"{first.lower()} {names[0]}({first}) {between} {names[1]}({second})"
            corpus.append(replace(said(text, split=split), group=f"d{len(corpus) // 3}"))
    long = "one two three four five six seven {} [Oslo]({})"
    return [
        *corpus,
        said(long.format("eight", "LOC"), split="train"),
        replace(corpus[0], split="test"),
        said(long.format("nine", "ORG"), split="test"),
        replace(
            said("do n't x", split="test"), words=("do", "n't", WORD), spans=(Span(2, 3, SLOT),)
        ),
    ]


def chatbot_corpus():
    """It has no splits. Some utterances are repeated, out of scope, or labelled at random."""
    rng = random.Random(0)
    texts = {"fly": "fly to [c{}](city)", "play": "play [s{}](song) {}", "oos": "who is w{} {}"}
    return [
        said(text.format(rng.randrange(12), rng.choice(["now", "loud"])), label)
        for intent, text in texts.items()
        for label in [intent] * 25 + rng.choices(list(texts), k=5)
    ]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    return audit(news_corpus(), ["boost", "crf"], tmp_path_factory.mktemp("news"), name=NAME)


@pytest.fixture(scope="module")
def chatbot(tmp_path_factory):
    out = tmp_path_factory.mktemp("chatbot")
    return audit(chatbot_corpus(), ["crf"], out, ["linear", "boost"], threshold=0.7)


@pytest.fixture(scope="module")
def by_values(tmp_path_factory):
    """A system with two runs gives spans, and another gives values, of which one is invented."""
    out, corpus = tmp_path_factory.mktemp("values"), news_corpus()[:-1]
    test = [one for one in corpus if one.split == "test"]
    runs = [str(out / f"run{kept}.jsonl") for kept in (1, 2)]
    for kept, run in enumerate(runs, start=1):
        write([replace(one, spans=one.spans[:kept]) for one in test], Path(run))
    rows = ({"text": one.text, "slots": {"PER": one.words[1], "LOC": "Lima"}} for one in test)
    (out / "values.jsonl").write_text("\n".join(map(json.dumps, rows)))
    given = {"runs": runs, "values": str(out / "values.jsonl")}
    return audit(corpus, [], out, predictions=given, ignore=["ORG"])


@pytest.fixture(scope="module")
def together(news, chatbot, tmp_path_factory):
    out, settings = tmp_path_factory.mktemp("together"), news.manifest["settings"]
    for one in (news, chatbot):
        shutil.copytree(one.folder / "corpora", out / "corpora", dirs_exist_ok=True)
    settings = settings | {"corpora": settings["corpora"] | chatbot.manifest["settings"]["corpora"]}
    tables.run([NAME, "c"], [], settings, out / "manifest.json")
    report.run(out / "manifest.json", out / "report.html")
    return Results(out)


@pytest.fixture
def opened(chromium):
    """Open a report, which must ask for nothing and complain of nothing."""
    page, requested, complaints = chromium.new_page(), [], []
    page.on("request", lambda request: requested.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda complaint: complaints.append(complaint))

    def open_it(folder, address=""):
        page.goto((getattr(folder, "folder", folder) / "report.html").as_uri() + address)
        expect(page.locator("#count")).not_to_be_empty()
        return page

    yield open_it
    page.close()
    assert {url.partition(":")[0] for url in requested} <= {"file", "data", "blob"}
    assert not complaints


def rebuilt(results, folder, **other_tables):
    """Write the page alone, after a test has changed what it is made from."""
    rows = {name: results.table(name) for name in TABLES} | other_tables
    text = document.page(results, rows, *verdict.in_words(rows, []), rules_of_audit)
    (folder / "report.html").write_text(text)
    return folder


def choose(page, **filters):
    for name, value in filters.items():
        page.select_option(f"[name={name}]", value)
        expect(page.locator("#list")).to_have_attribute("aria-busy", "false")


def listed(page):
    return sorted(page.locator(".utterance").evaluate_all("all => all.map(u => +u.dataset.number)"))


FOLLOW_EVERY_LINK = """async () => {
  const [list, more] = ["list", "more"].map((id) => document.getElementById(id));
  const click = async (control) => {
    control.click();
    while (list.ariaBusy === "true") await null;
  };
  // Laying the page out after each click would take minutes.
  document.body.hidden = true;
  for (const { dataset } of document.querySelectorAll("script.corpus")) {
    await corpusNamed(dataset.name);
  }
  const found = [];
  for (const link of document.querySelectorAll("a[href^='#list?']")) {
    await click(link);
    while (!more.parentNode.hidden) await click(more);
    const rows = [...document.querySelectorAll(".utterance")];
    found.push({
      address: link.hash, text: link.textContent, figure: Number(link.dataset.count),
      said: parseInt(document.getElementById("count").textContent.replaceAll(",", "")),
      drawn: rows.reduce((sum, row) => sum + Number(row.dataset.items), 0),
    });
  }
  document.body.hidden = false;
  return found;
}"""


def unequal(links):
    def numbers(link):
        printed = re.fullmatch(r"([\d,]+)( \D+)?", link["text"])
        shown = [int(printed[1].replace(",", ""))] if printed else []
        return {link["figure"], link["said"], link["drawn"], *shown}

    return [link for link in links if len(numbers(link)) > 1 or not link["drawn"]]


@pytest.mark.parametrize("kind", KINDS)
def test_every_link_opens_as_many_as_its_figure_counts(opened, request, kind):
    page = opened(request.getfixturevalue(kind))
    links = page.evaluate(FOLLOW_EVERY_LINK)
    assert len(links) > 20
    assert unequal(links) == []
    targets = page.locator("a[href^='#']").evaluate_all("all => all.map(a => a.hash.slice(1))")
    ids = page.locator("[id]").evaluate_all("all => all.map(one => one.id)")
    assert {target.partition("?")[0] for target in targets} <= set(ids)


def test_filters_give_the_utterances_that_the_stored_answers_do(opened, together):
    page, answers, words = opened(together), together.utterances("c"), together.words(NAME)
    choose(page, show="words", cluster="NC: separates systems", label="PER")
    chosen = words[words.cluster.eq("NC") & words.reference.str.endswith("PER")]
    assert listed(page) == sorted(set(chosen.utterance)) != []
    expect(page.locator(".sentence mark")).to_have_count(len(chosen))
    choose(page, corpus="c")
    choose(page, show="intents", system="linear", kind="any error", predicted="fly")
    chosen = answers[answers.intent_linear.eq("fly") & answers.intent.ne("fly")]
    assert listed(page) == chosen.utterance.tolist() != []


def test_the_first_list_is_of_the_best_systems_errors(opened, news):
    page, best = opened(news), news.table("headline").model[0]
    expect(page.locator("#chosen")).to_contain_text(f"System: {best} · Kind: any error")
    expect(page.locator(".utterance:not(:has(.wrong))")).to_have_count(0)


@pytest.mark.parametrize("search", ["don't </", "DON’T </", "n't </script>"])
def test_a_search_finds_what_the_tokeniser_cut(opened, news, search):
    page = opened(news, Links(NAME).address("utterances"))
    page.fill("[name=search]", search)
    expect(page.locator("#count")).to_have_text("1 sentence")


def test_a_leak_stands_beside_its_copy_with_the_difference_marked(opened, news):
    page = opened(news, Links(NAME).address("leaks", leak="near copy", labels="different"))
    [leak] = news.table("leaks").query("text.str.contains('nine')").itertuples()
    expect(page.locator(".pair mark")).to_have_text(["nine", "eight"])
    places = [f"source.jsonl:{line}" for line in (leak.line, leak.other_line)]
    expect(page.locator(".pair .place")).to_have_text(places)


def test_every_leak_is_shown_and_no_pair_twice(opened, chatbot):
    page, leaks = opened(chatbot, Links("c").address("leaks", rows=1000)), chatbot.table("leaks")
    pairs = {frozenset(lines) for lines in zip(leaks.line, leaks.other_line, strict=True)}
    assert len(pairs) < len(leaks)
    lines = [int(one.partition(":")[2]) for one in page.locator(".pair .place").all_text_contents()]
    shown = list(map(frozenset, zip(lines[::2], lines[1::2], strict=True)))
    assert (set(shown), len(shown)) == (pairs, len(pairs))


def test_an_inner_span_is_drawn_inside_the_outer_one(opened, nested):
    page = opened(nested)
    expect(page.locator("#count")).to_have_text("10 spans")
    expect(page.locator(".sentence .span .span")).to_have_text(["Limacity"] * 10)
    expect(page.locator(".answered .kind")).to_have_text(["missed"] * 10)


def test_a_suspect_has_its_file_and_line(opened, news):
    page, first = opened(news), news.suspects().iloc[0]
    place = f"source.jsonl:{news.corpus().split(first.split)[first.utterance].line}"
    page.locator(".suspect").first.get_by_role("link", name=place).click()
    expect(page.locator(".utterance .place")).to_have_text([place])


def test_the_address_holds_filters_sorting_and_open_sections(opened, together):
    page = opened(together)
    page.click("#scores-1 summary")
    table = page.locator("#labels-1 table").first
    table.get_by_role("button", name="In test").click()
    choose(page, corpus="c", show="intents", label="play")
    choose(page, label="fly")
    page.reload()
    expect(page.locator("#chosen")).to_have_text("c · The systems' intents · Label: fly")
    expect(page.locator("#count")).to_be_in_viewport()
    expect(page.locator("#scores-1 table").first).to_be_visible()
    counts = together.table("slots").query("corpus != 'c' and model == 'crf'").test_spans
    shown = table.locator("td:nth-child(5)").all_text_contents()
    assert list(map(int, shown)) == sorted(counts, reverse=True)
    page.go_back()
    expect(page.locator("[name=label]")).to_have_value("play")


def test_focus_follows_a_link_and_comes_back(opened, news):
    page = opened(news)
    links = page.locator("#systems-1 tbody tr").last.locator("a")
    links.first.focus()
    page.keyboard.press("ArrowRight")
    expect(links.nth(1)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#list")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("[name=show]")).to_be_focused()
    page.go_back()
    expect(links.nth(1)).to_be_focused()
    expect(links.nth(1)).to_be_in_viewport()


def test_a_table_or_a_chart_is_one_tab_stop(opened, chatbot):
    page, figures = opened(chatbot), []
    where = "all => all.indexOf(document.activeElement.closest('figure'))"
    while not page.evaluate("document.activeElement.name === 'show'"):
        page.keyboard.press("Tab")
        figures.append(page.locator("figure").evaluate_all(where))
    stops = [figure for figure in figures if figure >= 0]
    assert len(stops) == len(set(stops)) > 8
    assert len(figures) < 40


@pytest.mark.skipif(not (AXE.exists() or os.getenv("CI")), reason="needs axe-core: see .ci/run")
@pytest.mark.parametrize(
    ("kind", "scheme", "width", "show"),
    [("news", "light", 390, "leaks"), ("together", "dark", 1280, "spans")],
)
def test_it_passes_axe(opened, request, kind, scheme, width, show):
    page = opened(request.getfixturevalue(kind), Links(NAME).address(show, open="scores-1"))
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    assert [(one["id"], one["nodes"][0]["html"]) for one in found] == []


@pytest.mark.parametrize("kind", ["news", "chatbot"])
def test_a_phones_first_screen_has_the_verdict_the_first_step_and_the_figures(
    opened, request, kind
):
    page = opened(request.getfixturevalue(kind))
    page.set_viewport_size({"width": 390, "height": 844})
    for shown in page.locator(".opening, .first, .card .gauge:first-child").all():
        expect(shown).to_be_in_viewport(ratio=1)
    expect(page.locator(".card")).to_have_count(4)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("others", [[], [0.0] * 11 + [100.0]])
def test_a_figure_is_drawn_among_the_atlass_if_it_has_any(
    opened, nested, tmp_path, monkeypatch, others
):
    atlas = {("", "open"): others}  # the audit's committee is none of the presets'
    for module in (verdict, gauges):
        monkeypatch.setattr(module, "figures_of_others", lambda _: atlas)
    card = opened(rebuilt(nested, tmp_path)).locator(".card").first
    expect(card.locator(".figure")).to_have_text("20.0%")
    expect(card.locator(".standing")).to_have_text(
        ["Higher than 11 of 12 in the atlas"] * bool(others)
    )
    own = card.locator(".own").bounding_box()["x"]
    is_lower = [dot.bounding_box()["x"] < own for dot in card.locator(".other").all()]
    assert is_lower == [other < 20 for other in others]


def test_a_curve_has_its_value_at_its_dot_and_its_name_explained(opened, nested, tmp_path):
    rows = [("weighted", 50, 40.0), ("weighted", 200, 10.0), ("written", 200, 30.0)]
    grammar = pd.DataFrame(rows, columns=["form", "train_size", "topic_error"])
    grammar = grammar.assign(corpus="c", joint_error=grammar.topic_error)
    chart = opened(rebuilt(nested, tmp_path, grammar=grammar)).locator("#grammar-1 figure").first
    expect(chart.locator(".value")).to_have_text(["30.0", "10.0"])
    expect(chart.locator(".legend li")).to_contain_text(["learns nothing", "likeliest parse"])
    for dot, value in zip(*(chart.locator(one).all() for one in ("circle", ".value")), strict=True):
        assert all(abs(dot.bounding_box()[k] - value.bounding_box()[k]) < 16 for k in "xy")


def test_it_prints_a_few_light_pages_with_headings_and_the_filters(opened, chatbot):
    page = opened(chatbot, Links("c").address("intents", label="fly"))
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.get_by_role("columnheader", name="Wrongly given").first).to_be_visible()
    expect(page.get_by_text("Label: fly")).to_be_visible()
    assert 2 <= len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 7


def test_a_page_that_is_cut_keeps_its_counts_and_says_so(opened, news, tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MOST_WORDS", 100)
    page = opened(rebuilt(news, tmp_path))
    links = page.evaluate(FOLLOW_EVERY_LINK)
    assert all(link["said"] == link["figure"] for link in links)
    cut = max(links, key=lambda link: link["figure"] - link["drawn"])
    page.locator(f"a[href='{cut['address']}']").first.click()
    expect(page.locator("#limit")).to_contain_text(f"So it lists {cut['drawn']} ")
    expect(page.locator("#limit")).to_be_visible()


def test_the_overview_shows_the_leak_that_decides_the_answer(opened, together):
    leaks = opened(together).locator(".compared").last.locator(".gauge").nth(2)
    expect(leaks).to_contain_text("repeat an earlier one")


def test_markup_stays_text(opened, together):
    page = opened(together, Links(NAME).address("labels", label=SLOT))
    expect(page.locator(".sentence mark")).to_have_text([WORD])
    expect(page.locator("#verdict-1 h2")).to_have_text(NAME)
    expect(page.locator("img, b, i")).to_have_count(0)
    page.locator("#suspects-1").get_by_text("Review labels").click()
    expect(page.locator("#corpus")).to_have_text(NAME)


def test_only_commands_are_set_as_code():
    with_code = document.templates().get_template("parts.html").module.with_code
    assert with_code("Run `slotgauge split`.") == "Run <code>slotgauge split</code>."
    assert with_code("`folds: 3`") == "<code>folds: 3</code>"
    assert with_code("as in `` so `` or a`b`") == "as in `` so `` or a`b`"


def test_each_chart_is_saved_as_svg_and_as_pdf(together):
    files = sorted((together.folder / "figures").rglob("*.svg"))
    assert {"clusters", "systems", "intents"} <= {file.stem for file in files}
    for file in files:
        assert ElementTree.parse(file).getroot().tag.endswith("svg")
        assert file.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
