"""The data behind the page's review."""

from slotgauge._report.suspects import marked_up


def test_nested_spans_are_drawn_and_users_text_stays_text():
    assert marked_up("a [[<b>](x) & c](<y>) [d]") == (
        "a <u><u>&lt;b&gt;</u><sub>x</sub> &amp; c</u><sub>&lt;y&gt;</sub> [d]"
    )
