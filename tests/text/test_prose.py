import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guardian_rte.text.characters import clean
from guardian_rte.text.prose import MAX_DEPTH, TooDeep, html_passages, plain_headline, text_passages

LEAD = "Tarnwick council has closed the pier."
NEXT = "Engineers found rot in its legs."
OTHER = "The lighthouse is for sale."


@pytest.mark.parametrize(
    "inset",
    [
        "",
        "<p><br></p>",
        f"<figure><img src=x><figcaption>{OTHER}</figcaption></figure>",
        f"<aside><blockquote><p>{OTHER}</p></blockquote></aside>",
        f'<div class="element element-callout"><p>{OTHER}</p></div>',
        f'<p class="caption">{OTHER}</p>',
        f'<p style="display: none">{OTHER}</p>',
        f"<script>{OTHER}</script><style>{OTHER}</style><!-- {OTHER} -->",
    ],
)
def test_a_passage_runs_on_past_an_inset(inset):
    assert html_passages(f"{inset}<p>{LEAD}</p>{inset}<p>{NEXT}</p>") == [[LEAD, NEXT]]


@pytest.mark.parametrize(
    "interruption",
    [
        "<hr>",
        f"<h2>{OTHER}</h2>",
        f"<ul><li><p>{OTHER}</p></li></ul>",
        f"<blockquote><p>{OTHER}</p></blockquote>",
        f"<table><tr><td>{OTHER}</td></tr></table>",
        "<p>The mayor said:</p>",
    ],
)
def test_a_passage_ends_where_the_prose_is_interrupted(interruption):
    assert html_passages(f"{interruption}<p>{LEAD}</p>{interruption}<p>{NEXT}</p>") == [[LEAD], [NEXT]]


@pytest.mark.parametrize(
    "body",
    [
        f"{LEAD}<br><br>{NEXT}",
        f"{LEAD}<P>{NEXT}",
        f"<div><div>{LEAD}</div>{NEXT}</div>",
        f"<p>{LEAD}<br>{NEXT}</p>",
        f"<p>{LEAD}</p></body></html><p>{NEXT}</p>",
        f'<?xml version="1.0" encoding="latin-1"?><p>{LEAD} {NEXT}</p>',
        f"<!DOCTYPE html><html><head><title>{OTHER}</title></head><body><p>{LEAD} {NEXT}</p></body></html>",
        f'<p><span><b>T</b></span>arn<a href="/x">wick coun</a>cil has closed the pier. {NEXT}',
        f"<p>Tarn&shy;wick\ncouncil&nbsp;has clo\0sed the\ud800 <del>old </del>pier. {NEXT}</p>",
    ],
    ids=ascii,
)
def test_any_style_of_markup_gives_the_same_prose(body):
    assert html_passages(body) == [[LEAD, NEXT]]


def test_escaped_text_is_decoded_once_whatever_encoding_is_declared():
    body = '<meta charset="latin-1"><p>Zoë typed &lt;b&gt; and &amp;amp; at Q&amp;A night.</p>'
    assert html_passages(body) == [["Zoë typed <b> and &amp; at Q&A night."]]


@pytest.mark.parametrize(
    "sentence",
    [
        "The council has closed<br>the pier.",
        "The pier was closed by<br>Ada Oram.",
        "The pier was closed, said Mr.<br>Oram.",
        "The council has agreed that it will pay<br>Ada Oram for the pier.",
    ],
)
def test_a_sentence_that_carries_on_across_a_br_keeps_one_newline(sentence):
    assert html_passages(f"<p>{sentence}</p>") == [[sentence.replace("<br>", "\n")]]


def test_a_heading_above_a_br_is_not_part_of_the_sentence():
    assert html_passages(f"<p>Pier news<br>{LEAD}</p>") == [[LEAD]]


@pytest.mark.parametrize("rest", ["Ada Oram on Monday.", "order of the mayor."])
def test_neither_half_of_a_sentence_cut_by_a_paragraph_break_is_kept(rest):
    assert html_passages(f"<p>{LEAD}</p><p>It was shut by</p><p>{rest} {NEXT}</p>") == [[LEAD], [NEXT]]


def test_a_lead_without_its_full_stop_is_still_the_lead():
    lead = "Tarnwick council has closed the pier after engineers found rot in nine of its twelve legs"
    assert html_passages(f"<p>{lead}</p><p>{NEXT}</p>") == [[lead, NEXT]]


@pytest.mark.parametrize("body", ["", " ", "\0", "\ud800", "<!-- x -->", "<?xml version='1.0'?>", "<"], ids=ascii)
def test_a_body_without_prose_has_no_passages(body):
    assert html_passages(body) == text_passages(body) == []


def test_nesting_up_to_the_limit_is_read():
    assert html_passages("<div>" * MAX_DEPTH + LEAD) == [[LEAD]]


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 300_000])
@pytest.mark.parametrize("tag", ["<div>", "<b>", "<aside>"])
def test_deeper_nesting_is_refused_and_never_truncated(tag, depth):
    with pytest.raises(TooDeep):
        html_passages(f"<p>{LEAD}</p>" + tag * depth + NEXT)


@pytest.mark.parametrize("read", [html_passages, text_passages])
@pytest.mark.parametrize(
    "unit",
    [
        "“Row. ",
        "‘a ",
        "(A. ",
        "Mr. ",
        "Who? ",
        ".",
        "a",
        "A ",
        "a<br>",
        "<a href=x>You are here</a>, it is. ",
        "1",
    ],
)
def test_a_huge_repetitive_paragraph_takes_little_time(read, unit):
    started = time.process_time()
    read(f"<p>{LEAD} Please tell your " + unit * (200_000 // len(unit)) + ".</p>")
    assert time.process_time() - started < 3


PIECES = [*"<>&.?“”\"'(•:|\0\n\xad ", "<p>", "</p>", "<br>", "<b>", "</b>", "<a href>", "</a>", "<s>", "<h2>"]
PIECES += ["</html>", "<figure>", "&#1;", "Oram ", "sails", ". ", "1) ", "Sign up ", LEAD]


@given(st.lists(st.sampled_from(PIECES) | st.characters(exclude_categories=()), max_size=60).map("".join))
def test_any_string_gives_clean_sentences_in_passages_that_are_not_empty(body):
    for passage in html_passages(body) + text_passages(body):
        assert passage
        assert all(line and line == clean(line) for sentence in passage for line in sentence.split("\n"))


@pytest.mark.parametrize("between", ["Sign up for our newsletter.", "What happens next"])
def test_body_text_loses_its_promos_and_run_in_headings(between):
    assert text_passages(f"{LEAD} {NEXT} {between} {OTHER}") == [[LEAD, NEXT], [OTHER]]


def test_entities_left_in_body_text_are_decoded():
    assert text_passages("Oram &amp; Sons built the pier.") == [["Oram & Sons built the pier."]]


def test_body_text_ends_at_a_bullet():
    assert text_passages(f"{LEAD}\xa0{NEXT} • {OTHER}") == [[LEAD, NEXT]]


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        (" <i>Low Water</i>\xa0review ", "Low Water review"),
        ('Pier shut<br/>by <a href="/x">rot</a>', "Pier shut by rot"),
        ("Rot &amp; ruin &#8211; &lt;i&gt; &amp;amp;", "Rot & ruin – <i> &amp;"),
        ("a < b and b > c", "a < b and b > c"),
        ("Why a<b and c>d", "Why a<b and c>d"),
        ("AT&T faces R&regulation &madeup;", "AT&T faces R&regulation &madeup;"),
        ("The <script> that sank a ferry", "The <script> that sank a ferry"),
    ],
)
def test_a_headline_loses_its_markup_and_keeps_its_text(headline, expected):
    assert plain_headline(headline) == expected
