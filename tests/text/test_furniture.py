import pytest

from guardian_rte.text.prose import html_passages

LEAD = "Tarnwick council has closed the pier."
NEXT = "Engineers found rot in its legs."

FURNITURE = [
    "• Ada Oram is a harbour pilot.",
    "<strong>What happens to the pier now?</strong>",
    "<b>The pier.</b> <b>Its future.</b>",
    "<em>Ada Oram travelled as a guest of Averil Ferries</em>.",
    '<a href="/x">Averil lighthouse is sold to a baker.</a>',
    "The pier at dawn. Photograph: Ada Oram/Tarnwick Images.",
    "<s>The pier was to open in June.</s>",
    "* * *",
    "Ada Oram<br>Tarnwick, Averilshire",
    "Tarnwick Rovers v Averil Town, Saturday 3pm.",
    "200g plain flour, sifted.",
    "Good morning, and thanks for joining us.",
    "This is Ada Oram bringing you the harbour news.",
    "Welcome to this week’s harbour briefing.",
    "Sign up for our “Tides” newsletter.",
    'Fancy a sail? Email <a href="mailto:a@example.com">a@example.com</a>. Places are limited.',
    "If you value our journalism, please make a contribution today.",
    "To order a copy for £8.99 go to the shop. Delivery charges may apply.",
    "Low Water by Ada Oram is published by Quill Press (£9.99).",
    "Follow Ada Oram on Twitter.",
    "We’d also like to hear from people who fish from the pier.",
    "Read more: the pier that would not sink.",
    "Click here for the tide tables.",
    'The tide tables are <a href="/tides">here</a>.',
    'Read <a href="/x">the inspector’s verdict</a> on the pier.',
    "Share your memories of the pier in the form below.",
    "This article was amended on 3 May to correct the pier’s length.",
    "An earlier version of this article said that the pier was iron.",
    "Ada Oram contributed reporting.",
    "The Averil Wire contributed to this report.",
    "In the UK, Harbour Friends can be contacted on 0100 000 000.",
    "Ada Oram is a writer and historian based in Tarnwick.",
]

NEWS = [
    "Hundreds of Tarnwick residents rushed to sign up for the ferry pass.",
    "An email seen by the Guardian shows that Oram knew of the rot.",
    "Support for the pier has grown since Oram spoke on Twitter.",
    'Share prices fell at <a href="/x">Averil Ferries</a> on Monday.',
    'Read told <a href="/x">the inquiry</a> that the pier was sound.',
    'Watch Your Step, <a href="/x">a play about the pier</a>, opens on Friday.',
    "“If you want a pass, please sign up here,” Oram said.",
    "Rot contributed to the collapse, according to the report.",
    "Ada Oram is the new editor of the Tarnwick Bugle.",
    "The council’s helpline took 400 calls.",
    "Averilboats.com has been sold for £2m.",
    "Morning and evening sailings have been cancelled.",
    "Welcome to Tarnwick, where the pier is sinking.",
    "<em>The Long Wait for the Last Ferry to Averil</em> won the prize.",
    "<strong>Ada Oram</strong> has joined Tarnwick Rovers.",
    '<a href="/x">Tarnwick council has sold the old lighthouse to a baker</a>, it said.',
]


@pytest.mark.parametrize("paragraph", FURNITURE)
def test_furniture_is_left_out_and_ends_the_passage(paragraph):
    assert html_passages(f"<p>{LEAD}</p><p>{paragraph}</p><p>{NEXT}</p>") == [[LEAD], [NEXT]]


@pytest.mark.parametrize("paragraph", FURNITURE)
def test_furniture_is_never_the_lead(paragraph):
    assert html_passages(f"<p>{paragraph}</p><p>{LEAD}</p>") == [[LEAD]]


@pytest.mark.parametrize("paragraph", NEWS)
def test_news_that_resembles_furniture_keeps_its_place_as_the_lead(paragraph):
    [[_lead, following]] = html_passages(f"<p>{paragraph}</p><p>{NEXT}</p>")
    assert following == NEXT


def test_a_promo_spares_the_news_before_it():
    assert html_passages(f"<p>{LEAD} Sign up for our newsletter. It is free.</p>") == [[LEAD]]


def test_a_greeting_spares_the_news_after_it():
    assert html_passages(f"<p>Good morning. {LEAD}</p>") == [[LEAD]]


def test_an_appeal_inside_a_quotation_is_news():
    [passage] = html_passages("<p>“We need help. Please email us your photos. It matters,” Oram said.</p>")
    assert len(passage) == 3


@pytest.mark.parametrize("label", ["<b>Oram:</b> ", "<b>Oram</b>: ", "<b>Why?</b> ", "<b>Piers</b> | ", "2) "])
def test_a_label_is_taken_off_and_starts_a_new_passage(label):
    assert html_passages(f"<p>{LEAD}</p><p>{label}{NEXT}</p>") == [[LEAD], [NEXT]]


def test_a_long_opening_statement_in_bold_is_the_lead():
    lead = "Tarnwick council has closed the pier after engineers found rot in nine of its twelve legs."
    assert html_passages(f"<p><b>{lead}</b></p><p>{NEXT}</p>") == [[lead, NEXT]]
