"""Recognise the sentences that are about the page, the paper or the reader, and not about the story.

No word condemns a sentence by itself, since the news mentions sign-ups, emails and the Guardian too.
Each rule needs a form as well: an order, an address to the reader, a note's opening, a line of credit.
"""

import re

from guardian_rte.text.markup import LINK, Line

_MEDIA = r"(?:Twitter|X|Facebook|Instagram|TikTok|YouTube|Bluesky|Threads|WhatsApp|Spotify|Apple Podcasts)\b"
_ADDRESS = (
    r"\w@\w|\bwww\.|https?:|\w\.(?:com|org|net|co\.uk|gov)\b|\b(?:0\d{2,4}|1[38]00)[ -]\d{2,4}[ -]?\d{3}"
)
_PAGE = (
    r"(?:article|story|piece|report|review|interview|obituary|column|post|recap|headline|footnote|caption)"
)
_NAME = r"(?:(?:[A-ZÀ-Þ][\w’'.-]{0,25}|de|van|von|al|bin),? ){1,5}"

# What a promo offers, or how to take it up.
_OFFER = re.compile(
    r"\b(?:[Ss]ign(?:ed|ing)?[ -]up (?:here|now|below|today|(?:to|for) (?:our|the Guardian|receive|get))"
    r"|[Ss]ubscribe (?:here|now|today|to our)|(?:click|tap)(?:ing)? (?:here|on the link|the link)"
    r"|(?:our|this|free|daily|weekly) (?:[\w’]+ ){0,3}(?:newsletters?|briefing|podcast)|your (?:email )?inbox"
    r"|(?:our|Guardian’s|Guardian's|independent) (?:[\w,-]+ ){0,3}journalism|support(?:ing)? (?:us|the Guardian)"
    r"|(?:make|making) a (?:\w+ )?(?:contribution|donation)|becom(?:e|ing) a (?:Guardian )?supporter"
    r"|(?:the|this) (?:encrypted )?form\b|in the comments|below the line|(?:hear|hearing) from you"
    r"|(?:email|tweet|contact|tell|follow|message|write to) us\b|get in touch|let us know"
    r"|your (?:tips?|submissions?|responses?|copy)\b|helpline|this competition|terms and conditions)"
    rf"|{_ADDRESS}"
)
_READER = re.compile(r"\b(?:[Yy]our?|[Pp]lease)\b")
_READER_OR_PAPER = re.compile(r"\b(?:[Yy]our?|[Ww]e|[Oo]ur|us|Guardian)\b|\?$")
_REPORTED = re.compile(r"\b(?:said|says|told|wrote|added|tweeted|asked|warned|urged)\b")

_VERBS = """Book Browse Buy Call Catch Check Click Contact Discover Donate Download Email Enter Explore Find
    Follow Get Give Help Join Learn Leave Let Listen Order Post Pre-order Read Register See Send Share Sign
    Submit Subscribe Support Tap Tell Tune Tweet Upload View Visit Watch Write""".split()  # noqa: SIM905
_ORDER = re.compile(
    r"(?:(?:And|Or|Also|Plus|Please|Just|You can(?: also)?|Don[’']t forget to|(?:To|For) [^,]{3,80},),? ){0,3}"
    rf"(?i:{'|'.join(_VERBS)})\b(?![’'-])"
    # "Support for the bill has grown" and "Read told the inquiry" give no orders.
    r"(?<!Support)(?! (?:of|is|was|has|had|[a-z]+ed)\b)"
)
_ORDERED = re.compile(
    rf"(?i:\b(?:sign up|subscribe|click|(?:read|find out|learn|see) more|us (?:about|your|what|how|know))\b)"
    rf"|\b(?:on {_MEDIA}|our\b|the Guardian|your (?:questions|photos|pictures|stor|views|experiences|letters)"
    r"|the (?:full|rest of the|whole) |(?:here|below)\W*$|live (?:blog|coverage|updates)|[ap]m (?:BST|GMT))|@\w"
)

_NOTE = re.compile(
    rf"Th(?:is|e) (?:\w+ )?{_PAGE}(?: [\w ]{{0,40}}?)? (?:was|were|has been|have been) (?:\w+ )?"
    r"(?:amended|corrected|updated|changed) (?:on \d|on \w+ \d|to (?:correct|clarify|reflect|remove))"
    rf"|This {_PAGE} (?:(?:was|has been|is) (?:\w+ )?(?:amended|corrected|updated|edited|published|produced"
    r"|republished|co-published|supported|funded|part of|the subject of)|contains|includes|(?:\w+ )?appear)"
    r"|This is an? (?:\w+ )?(?:extract|excerpt|version) (?:from|of)"
    rf"|An? (?:earlier|previous|longer) version (?:of this|(?:of the {_PAGE} )?(?:\w+ly )?(?:said|stated|mis))"
    rf"|Comments (?:on this {_PAGE}|(?:are|will be) (?:pre-?moderated|closed|opened))"
    r"|(?:Some n|N)ames (?:\w+ ){0,3}have been changed|Additional (?:reporting|research)\b"
    r"|As told to |(?:Interviews?|Translat\w+|Words|Photographs?|Reporting|Compiled|Edited) by [A-Z][^,]*$"
    r"|(?:Related|Read more|Read next|Read also|See also|More on this|Correction|Clarification|Update|Note"
    r"|Editor[’']s note|Spoiler alert|Warning|Disclosure|Source|Watch|Listen|Tel|Details|Rating|Tickets)\s?:"
    r"|To (?:order|buy|pre-order) (?:a copy|your copy|it for|[^,]{1,80} for [£$])|To support (?:the Guardian|our)"
    r"|Free UK p&p|Delivery charges|Phone orders|Support (?:us|our|the Guardian|(?:\w+,? ){0,3}journalism)"
    r"|In (?:the )?(?:UK|US|Australia)\b[^.]{0,90}(?:can be (?:contacted|reached)|(?:line|service) is \w*\W?\d)"
    r"|Other international helplines"
)
_OPENINGS = frozenset(
    """This The A An Comments Some Names Additional As Interview Interviews Translated Translation Words
    Photograph Photographs Reporting Compiled Edited Related More Correction Clarification Update Note Editor
    Spoiler Warning Disclosure Source Tel Details Rating Tickets To For Free Delivery Phone In Other And Or
    Also Plus Please Just You Don""".split()  # noqa: SIM905
).union(_VERBS)
_OPENING = re.compile(r"[A-Z][a-z-]*")

_CREDITS = re.compile(
    r"contributed (?:additional )?(?:reporting|research\b(?! [^f]))|contributed to this (?:report|article|story)"
)
_HELPLINE = re.compile(r"can be (?:contacted|reached|called) (?:on|at) (?:freephone )?[\d(]")
_BOOK_OFFER = re.compile(r"is published (?:by|in \w+ by) [^£$]{1,50}[£$]\d")
_GREETING = re.compile(
    r"Good (?:morning|afternoon|evening)(?:[.!,]| [a-z])|(?:Morning|Hello|Hi|Greetings)(?:[.!]$|,? (?:and|every"
    r"|all|readers|folks|there|again)\b|,? everyone|, (?:I[’']m|it[’']s))"
    r"|Welcome(?: back|, \w+,)? to (?:this week|today|our |another|the (?:Guardian|Observer|latest)|.{0,60}"
    r"(?i:newsletter|briefing|blog|update|column|edition))|Thanks? (?:you )?for reading|See you (?:next|tomorrow)"
)
_BIOGRAPHY = re.compile(
    rf"{_NAME}(?:and {_NAME})?(?:is|are) (?:(?:an?|the) )?(?:(?!new |first |latest |next |last |only |to |\w+ing )"
    r"[\w’'-]+,? ){0,5}?(?:writer|author|columnist|journalist|correspondent|editor|reporter|critic|professor"
    r"|lecturer|fellow|novelist|historian|commentator|broadcaster|contributor|researcher|director|founder)s?"
    r"(?:\.?$|\. (?:He|She|His|Her|Their|They|Follow) |,| (?:of|at|for|and|in|on|with|based|living|from) )"
)
_NEWS_IN_A_BIOGRAPHY = re.compile(r"\b(?:but|after|when|because|said|says|been|will)\b")
_PROMO_LINK = re.compile(r"^mailto:|sign-?up|newsletter|subscri|contribut|support\.|donat|bookshop|formstack")
_HOUSE_APPEAL = re.compile(
    r"\b(?:[Oo]ur|Guardian[’']s) (?:[\w,-]+ ){0,3}(?:journalism|supporters who)|delivered to [\w ]{0,20}inboxes"
)
_EMAIL = re.compile(r"\w@[\w-]{1,40}\.\w")
# Looking no further keeps the time linear in a paragraph of many links and many sentences.
_MOST_SPANS = 40
_POINTER = re.compile(r"(?:\w+ ){0,3}(?:here|this link|this page|this form)\W*$", re.IGNORECASE)


def is_greeting(sentence: str) -> bool:
    """Tell whether the sentence opens or closes a newsletter."""
    return sentence[0] in "GMHWTS" and _GREETING.match(sentence) is not None


def is_biography(paragraph: str) -> bool:
    """Tell whether a paragraph at either end of an article says who wrote it."""
    return (
        len(paragraph) < 400
        and (" is " in paragraph[:70] or " are " in paragraph[:70])
        and not paragraph.startswith(("The ", "A ", "An ", "He ", "She ", "It ", "This ", "They ", "There "))
        and _BIOGRAPHY.match(paragraph) is not None
        and _NEWS_IN_A_BIOGRAPHY.search(paragraph) is None
    )


def is_promo(sentence: str, line: Line) -> bool:
    """Tell whether a sentence of this line, outside any quotation, is a promo, an appeal or a note."""
    opening = _OPENING.match(sentence)
    if opening and opening[0] in _OPENINGS:
        if _NOTE.match(sentence):
            return True
        if _ORDER.match(sentence) and _is_own_voice(sentence):
            return bool(line.links or _ORDERED.search(sentence) or _OFFER.search(sentence))
    if "contributed" in sentence and _CREDITS.search(sentence):
        return True
    if "can be " in sentence and _HELPLINE.search(sentence):
        return True
    if "published " in sentence and _BOOK_OFFER.search(sentence):
        return True
    if "you" in sentence or "You" in sentence or "lease " in sentence:
        if _READER.search(sentence) and _is_own_voice(sentence):
            return bool(_OFFER.search(sentence)) or _has_promo_link(line, sentence)
    elif "journalism" in sentence or "inboxes" in sentence or "upporters who" in sentence:
        return _HOUSE_APPEAL.search(sentence) is not None and _is_own_voice(sentence)
    if "@" in sentence and _EMAIL.search(sentence):
        return _is_own_voice(sentence)
    return bool(line.links) and "here" in sentence and _points_away(line, sentence)


def leads_into_promo(sentence: str) -> bool:
    """Tell whether a sentence just before a promo is part of its pitch."""
    return _READER_OR_PAPER.search(sentence) is not None and _is_own_voice(sentence)


def _is_own_voice(sentence: str) -> bool:
    return not ("“" in sentence or "”" in sentence or '"' in sentence or _REPORTED.search(sentence))


def _has_promo_link(line: Line, sentence: str) -> bool:
    return any(_PROMO_LINK.search(link) for link in line.links[:_MOST_SPANS]) or _points_away(line, sentence)


def _points_away(line: Line, sentence: str) -> bool:
    """Spot a link whose words are "here" or the like, which mean nothing once the link is gone."""
    return any(
        style & LINK and len(piece) < 40 and _POINTER.match(piece.strip()) and piece.strip() in sentence
        for piece, style in line.spans[:_MOST_SPANS]
    )
