"""Recognise the sentences that are about the page, the paper or the reader, and not about the story.

No word condemns a sentence by itself, since the news mentions sign-ups, emails and the Guardian too.
Each rule needs a form as well: an order, an address to the reader, a note's opening, a line of credit.
"""

import re

from guardian_rte.text.markup import LINK, Line

_MEDIA = r"(?:Twitter|X|Facebook|Instagram|TikTok|YouTube|Bluesky|Threads|WhatsApp|Spotify|Apple Podcasts)\b"
_ADDRESS = r"\w@\w|\bwww\.|https?:|\w\.(?:com|org|net|co\.uk|gov)\b|\b(?:0\d{2,4}|1[38]00)[ -]\d{2,4}[ -]?\d{3}"
_PAGE = r"(?:article|story|piece|report|review|interview|obituary|column|post|recap|headline|footnote|caption)"
_NAME = r"(?:(?:[A-ZÀ-Þ][\w’'.-]{0,25}|de|van|von|al|bin),? ){2,5}"

# What a promo offers, or how to take it up.
_OFFER = re.compile(
    r"\b(?:[Ss]ign(?:ed|ing)?[ -]up (?:here|now|below|today|(?:to|for) (?:our|the Guardian|receive|get))"
    r"|[Ss]ubscribe (?:here|now|today|to our)|(?:click|tap)(?:ing)? (?:here|on the link|the link)"
    r"|(?:our|this|free|daily|weekly) (?:[\w’]+ ){0,3}(?:newsletters?|briefing|podcast)"
    r"|(?:to|in) your (?:email )?inbox (?:every|each)|straight to your inbox"
    r"|(?:our|Guardian’s|Guardian's|independent) (?:[\w,-]+ ){0,3}journalism"
    r"|support(?:ing)? (?:us|the Guardian)"
    r"|(?:make|making) a (?:\w+ )?(?:contribution|donation)|becom(?:e|ing) a (?:Guardian )?supporter"
    r"|(?:the|this) (?:encrypted )?form\b(?! of)|in the comments|below the line|(?:hear|hearing) from you"
    r"|(?:email|tweet|contact|tell|follow|message|write to) us\b|get in touch|let us know"
    r"|your (?:tips?|submissions?|responses?|copy)\b|helpline|this competition|terms and conditions"
    r"|Guardian|you can (?:also )?(?:follow|subscribe|donate|listen to the))"
    rf"|{_ADDRESS}"
)
_READER = re.compile(r"\b(?:[Yy]our?|[Pp]lease)\b")
_READER_OR_PAPER = re.compile(r"\b(?:[Yy]our?|[Ww]e|[Oo]ur|us|Guardian)\b|\?$")
_REPORTED = re.compile(r"\b(?:said|says|told|wrote|added|tweeted|asked|warned|urged)\b")

_POINTING_VERBS = ("Catch", "Check", "Find", "Follow", "Join", "Listen", "Read", "See", "Sign", "Watch")
_OTHER_VERBS = """Book Browse Buy Call Click Contact Discover Donate Download Email Enter Explore Get Give
    Help Learn Leave Order Post Pre-order Register Send Share Submit Subscribe Tap Tell Tune Tweet Upload
    View Visit Write""".split()
_VERBS = (*_POINTING_VERBS, *_OTHER_VERBS)
# The word after the verb tells "Share your story" from "Share prices fell" and "Read told the inquiry".
_ORDER = re.compile(
    r"(?:(?:And|Or|Also|Plus|Please|Just|You can(?: also)?|Don[’']t forget to"
    r"|(?:To|For) [^,]{3,80},),? ){0,3}"
    rf"((?i:{'|'.join(_VERBS)}))"
    r" (?:(?:the|an?|our|your|us|this|these|more|it|up|out|to|all|here|now|today|with|me|him|her|them|in"
    r"|on|for"
    r"|about|how|what|live|along|tickets|part|next)\b|[A-Z@]|\S+[@.]\w)"
)
_ORDERED = re.compile(
    rf"(?i:\b(?:sign up|subscribe|click|(?:read|find out|learn|see) more|us (?:about|your|what|how|know))\b)"
    rf"|\b(?:on {_MEDIA}|our\b|the Guardian|your (?:questions|photos|pictures|stor|views|experiences|letters)"
    r"|the (?:full|rest of the|whole) |(?:here|below)\W*$|live (?:blog|coverage|updates)"
    r"|[ap]m (?:BST|GMT))|@\w"
)

_NOTE = re.compile(
    rf"Th(?:is|e) (?:\w+ )?{_PAGE}(?: [\w ]{{0,40}}?)? (?:was|were|has been|have been) (?:\w+ )?"
    r"(?:amended|corrected|updated|changed) (?:on \d|on \w+ \d|to (?:correct|clarify|reflect|remove))"
    rf"|This {_PAGE} (?:(?:was|has been|is) (?:\w+ )?(?:amended|corrected|updated|edited|published|produced"
    r"|republished|co-published|supported|funded|part of|the subject of)|contains|includes|(?:\w+ )?appear)"
    r"|This is an? (?:\w+ )?(?:extract|excerpt|version) (?:from|of)"
    r"|An? (?:earlier|previous|longer) version (?:of this"
    rf"|(?:of the {_PAGE} )?(?:\w+ly )?(?:said|stated|mis))"
    rf"|Comments (?:on this {_PAGE}|(?:are|will be) (?:pre-?moderated|closed|opened))"
    r"|(?:Some n|N)ames (?:\w+ ){0,3}have been changed|Additional (?:reporting|research)\b"
    r"|As told to |(?:Interviews?|Translat\w+|Words|Photographs?|Reporting|Compiled|Edited) by [A-Z][^,]*$"
    r"|(?:Related|Read more|Read next|Read also|See also|More on this|Correction|Clarification|Update|Note"
    r"|Editor[’']s note|Spoiler alert|Warning|Disclosure|Source|Watch|Listen|Tel|Details|Rating|Tickets)\s?:"
    r"|To (?:order|buy|pre-order) (?:a copy|your copy|it for|[^,]{1,80} for [£$])"
    r"|To support (?:the Guardian|our)"
    r"|Free UK p&p|Delivery charges|Phone orders|Support (?:us|our|the Guardian|(?:\w+,? ){0,3}journalism)"
    r"|In (?:the )?(?:UK|US|Australia)\b[^.]{0,90}(?:can be (?:contacted|reached)"
    r"|(?:line|service) is \w*\W?\d)"
    r"|We(?:[’']d| would|[’']re| are)?(?: also)? (?:like|love|want|keen|interested) (?:to hear|in hearing) "
    r"|Other international helplines|Let us know|(?:For|In) (?:today|this week)[’']s (?:newsletter|edition)"
    r"|For (?:more|further|full) (?:information|details),? (?:please )?(?:visit|go to|see|call|contact|email)"
)
# The first word picks the rule to try, which spares most sentences every rule.
_NOTE_OPENINGS = frozenset(
    """This The A An Comments Some Names Additional As Interview Interviews Translated Translation Words
    Photograph Photographs Reporting Compiled Edited Related Read See More Correction Clarification Update
    Note Editor’s Editor's Spoiler Warning Disclosure Source Watch Listen Tel Details Rating Tickets To For
    Free Delivery Phone Support In Other Let We We’d We'd We’re We're""".split()
)
_ORDER_OPENINGS = frozenset({"And", "Or", "Also", "Plus", "Please", "Just", "You", "Don’t", "To", "For", *_VERBS})

_CREDITS = re.compile(
    r"contributed (?:additional )?(?:reporting|research\b(?! [^f]))"
    r"|contributed to this (?:report|article|story)"
)
_HELPLINE = re.compile(r"can be (?:contacted|reached|called) (?:on|at) (?:freephone )?[\d(]")
_BOOK_OFFER = re.compile(r"is published (?:by|in \w+ by) [^£$]{1,50}[£$]\d")
_GREETING = re.compile(
    r"Good (?:morning|afternoon|evening)(?:[.!,]| [a-z])"
    r"|(?:Morning|Hello|Hi|Greetings)(?:[.!]$|,? (?:and welcome|every"
    r"|all|readers|folks|there|again)\b|,? everyone|, (?:I[’']m|it[’']s))"
    r"|Welcome(?: back|, \w+,)? to (?:this week|today|our |another|the (?:Guardian|Observer|latest)|.{0,60}"
    r"(?i:newsletter|briefing|blog|update|column|edition))|Thanks? (?:you )?for reading"
    r"|See you (?:next|tomorrow)"
    rf"|(?:This is|I[’']m|It[’']s) {_NAME}(?:here )?"
    r"(?:bringing you|with (?:today|your)|and (?:here|these) are)"
)
_BIOGRAPHY = re.compile(
    rf"{_NAME}(?:and {_NAME})?(?:is|are) (?:(?:an?|the) )?(?:(?!new |first |latest |next |last |only |to "
    r"|\w+ing )"
    r"[\w’'-]+,? ){0,5}?(?:writer|author|columnist|journalist|correspondent|editor|reporter|critic|professor"
    r"|lecturer|fellow|novelist|historian|commentator|broadcaster|contributor|researcher|director|founder)s?"
    r"(?:\.?$|\. (?:He|She|His|Her|Their|They|Follow) |,| (?:of|at|for|and|in|on|with|based|living|from) )"
)
_NEWS_IN_A_BIOGRAPHY = re.compile(r"\b(?:but|after|when|because|said|says|been|will)\b")
_PROMO_LINK = re.compile(r"mailto:|.{0,200}?(?:/sign-?up|/email-newsletters|//support\.|//\w+\.formstack)")
_HOUSE_APPEAL = re.compile(
    r"\b(?:[Oo]ur|Guardian[’']s) (?:[\w,-]+ ){0,3}(?:journalism|supporters who)"
    r"|delivered to [\w ]{0,20}inboxes"
)
_EMAIL = re.compile(r"\w@[\w-]{1,40}\.\w")
# Looking no further keeps the time linear in a paragraph of many links and many sentences.
_MOST_SPANS = 40
_POINTER = re.compile(r"(?:[Cc]lick |[a-z]+ ){0,3}(?:here|this link|this page|this form)\W*$")


def is_greeting(sentence: str) -> bool:
    """Tell whether the sentence opens or closes a newsletter."""
    return sentence[0] in "GMHWTSI" and _GREETING.match(sentence) is not None


def is_biography(paragraph: str) -> bool:
    """Tell whether a paragraph at either end of an article says who wrote it."""
    return (
        len(paragraph) < 400
        and (" is " in paragraph[:70] or " are " in paragraph[:70])
        and not paragraph.startswith(("The ", "A ", "An ", "He ", "She ", "It ", "This ", "They ", "There "))
        and _BIOGRAPHY.match(paragraph) is not None
        and _NEWS_IN_A_BIOGRAPHY.search(paragraph) is None
    )


def has_cue(line: Line) -> bool:
    """Tell cheaply whether a line has any of the words that the rules need beyond a sentence's opening."""
    text = line.text
    return (
        "you" in text
        or "You" in text
        or "lease " in text
        or "@" in text
        or "contributed" in text
        or "can be " in text
        or "is published " in text
        or "journalism" in text
        or "supporters who" in text
        or "inboxes" in text
        or (bool(line.links) and (" here" in text or "this link" in text))
    )


def is_promo(sentence: str, line: Line, *, cued: bool) -> bool:
    """Tell whether a sentence of this line, outside any quotation, is a promo, an appeal or a note."""
    opening = sentence.partition(" ")[0].rstrip(",:")
    if opening in _NOTE_OPENINGS and _NOTE.match(sentence):
        return True
    if opening in _ORDER_OPENINGS and _is_call_to_action(sentence, line):
        return True
    return cued and (_is_footnote(sentence) or (_is_appeal(sentence, line) and _is_own_voice(sentence)))


def leads_into_promo(sentence: str) -> bool:
    """Tell whether a sentence just before a promo is part of its pitch."""
    return _READER_OR_PAPER.search(sentence) is not None and _is_own_voice(sentence)


def _is_footnote(sentence: str) -> bool:
    return bool(
        ("contributed" in sentence and _CREDITS.search(sentence))
        or ("can be " in sentence and _HELPLINE.search(sentence))
        or ("is published " in sentence and _BOOK_OFFER.search(sentence))
    )


def _is_appeal(sentence: str, line: Line) -> bool:
    if "“" in sentence or "”" in sentence:
        return False  # most sentences with a cue are speech, and the searches below are the slow ones
    if "@" in sentence and _EMAIL.search(sentence):
        return True
    is_about_the_paper = "journalism" in sentence or "supporters" in sentence or "inbox" in sentence
    if is_about_the_paper and _HOUSE_APPEAL.search(sentence):
        return True
    may_point = line.links and ("here" in sentence or "this " in sentence)
    if may_point and any(map(_POINTER.match, _anchors(line, sentence))):
        return True
    if ("you" in sentence or "You" in sentence or "lease " in sentence) and _READER.search(sentence):
        return bool(_OFFER.search(sentence)) or _has_promo_link(line, sentence)
    return False


def _is_call_to_action(sentence: str, line: Line) -> bool:
    """Tell an order that sends the reader elsewhere from a recipe's step or a columnist's flourish."""
    if sentence.startswith(("Sign up ", "Subscribe ", "Click here")):
        return True
    order = _ORDER.match(sentence)
    if not (order and _is_own_voice(sentence)):
        return False
    if _ORDERED.search(sentence) or _OFFER.search(sentence):
        return True
    is_title = order[0][-1].isupper() and order[1] not in ("Read", "Join", "Follow")
    return order[1].capitalize() in _POINTING_VERBS and not is_title and bool(_anchors(line, sentence))


def _is_own_voice(sentence: str) -> bool:
    return not ("“" in sentence or "”" in sentence or '"' in sentence or _REPORTED.search(sentence))


def _has_promo_link(line: Line, sentence: str) -> bool:
    return bool(_anchors(line, sentence)) and any(map(_PROMO_LINK.match, line.links[:_MOST_SPANS]))


def _anchors(line: Line, sentence: str) -> list[str]:
    """Return the words of each link in the sentence."""
    linked = (piece.strip() for piece, style in line.spans[:_MOST_SPANS] if style & LINK and len(piece) < 300)
    return [anchor for anchor in linked if anchor and anchor in sentence]
