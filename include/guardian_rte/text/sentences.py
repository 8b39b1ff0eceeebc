"""Split a paragraph into whole sentences.

sentencex will not split inside quotation marks, and loses its way after an unpaired one. So it is
shown each full stop in a few words of context with the marks taken off, which also keeps the time linear.
"""

import re
from collections.abc import Iterator

import sentencex

OPENERS = "“‘\"'(["
CLOSERS = "”’\"')]"

# Words that are capitalised only at the start of a sentence. They settle the doubtful breaks.
STARTERS = frozenset(
    """A About According After Again All Also Although Among An And Another Any Are As Asked At Because
    Before Both But By Can Could Despite Did Do Does During Each Earlier Even Every Everyone For From Had
    Has Have He Her Here His How However I If In Indeed Instead Is It Its Just Last Later Let Like Many
    Maybe Meanwhile More Most Much My Neither No None Nor Not Nothing Now Of Oh On Once One Only Or Other
    Others Our Over People Perhaps Several She Should Since So Some Sometimes Speaking Still Such That The
    Their Then There These They This Those Though Thus To Today Two Under Unlike Until Was We Well Were
    What When Where Whether Which While Who Why With Without Would Yes Yet You Your""".split()  # noqa: SIM905
)
_ASKERS = frozenset(
    """am are can could did do does had has have how is remember shall should was were what when where
    which who whose why will would""".split()  # noqa: SIM905
)
# These lead into a name or a phrase, so they never end a sentence.
_PREFIXES = frozenset(
    """Mr Mrs Ms Mx Dr Prof Rev Revd Fr Messrs Mme Mlle Lt Col Maj Sgt Cpl Capt Cmdr Brig Adm Pte Det Insp
    Supt Cllr Hon Rt Mt v vs cf viz e.g i.e eg ie feat ft""".split()  # noqa: SIM905
)
_ABBREVIATIONS = frozenset(
    """St Jr Sr Jnr Snr Inc Ltd Co Corp Bros Gen Gov Sen Rep Pres Ave Rd Dept Univ Jan Feb Aug Sept Oct Nov
    Dec No Nos no Vol vol Op op pp approx""".split()  # noqa: SIM905
)

_STOP = re.compile(r"[.?!…](?:[”’\"')\]]| [”’](?= )){0,4} (?=[“‘\"'(\[ ]{0,4}([^\s“‘\"'(\[]{1,30}))")
_WORD = re.compile(r"[\w-]+")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]{1,2}")
_SPEECH_TAG = re.compile(
    r"(?:[A-Z][\w’'.-]* ){1,4}(?:ask|sa(?:id|y)|repl|shout|yell|cri|exclaim|laugh|wonder|demand|add|wr[oi]te"
    r"|tweet|scream|declar|respond|joke|recall|continu|t(?:old|ell))\w{0,3}"
    r"(?:[.,]| (?:\w+ly|in|on|at|of|with|as|when|after|me|him|her|them|us|reporters)\b)"
)
# Spans that would leave a stray mark on both halves if they were split.
_BRACKETED = re.compile(r"\([^()]{1,500}\)|\[[^\[\]]{1,500}\]")
_SINGLE_QUOTED = re.compile(r"‘(?:[^‘’]|’(?=\w)){1,500}+’|'(?<![^\s(“\"]')(?:[^']|(?<=\w)'(?=\w)){1,500}+'")
_MID_SENTENCE_QUOTE = re.compile(r"[“\"](?<=\w [“\"])[^“”\"]{1,500}+(?<![.,])[”\"](?![ ][A-Z“\"]|$)")


def split(paragraph: str) -> list[str]:
    """Return the paragraph's sentences. Joined with spaces, they give the paragraph back."""
    sentences = []
    start = 0
    unsplittable: set[int] | None = None
    for stop in _STOP.finditer(paragraph):
        if not _ends_sentence(paragraph, start, stop):
            continue
        if unsplittable is None:
            unsplittable = set(_enclosed_positions(paragraph))
        if stop.end() not in unsplittable:
            sentences.append(paragraph[start : stop.end() - 1])
            start = stop.end()
    if start < len(paragraph):
        sentences.append(paragraph[start:])
    return sentences


def first_word(text: str) -> str:
    """Return the opening word, without quotation marks or a contraction."""
    word = _WORD.search(text, 0, 40)
    return word[0] if word else ""


def opens_sentence(text: str) -> bool:
    """Tell whether the text begins with a capital, a figure or a name such as "eBay"."""
    if text[:1].isupper():
        return True
    word = text[:30].lstrip(OPENERS + "’ ").partition(" ")[0]
    if word[:1].islower():
        return not word.islower()
    return word[:1].isalnum() or (word[:1] in "£$€#@" and word[1:2].isalnum())


def closes_sentence(text: str) -> bool:
    """Tell whether the text ends with a sentence's final punctuation."""
    return text.rstrip(CLOSERS + " ").endswith((".", "?", "!", "…"))


def ends_in_quotation(sentence: str, began_in_one: bool) -> bool:
    """Tell whether a double quotation mark is still open at the end of the sentence."""
    opened, closed = sentence.rfind("“"), sentence.rfind("”")
    if opened != closed:
        return opened > closed
    return began_in_one != (sentence.count('"') % 2 == 1)


def has_stray_mark(sentence: str) -> bool:
    """Spot an unpaired bracket, or the end of one quotation and the start of the next.

    The second has an even number of quotation marks, so counting them would let it through.
    """
    if ("(" in sentence or ")" in sentence) and sentence.count("(") != sentence.count(")"):
        return True
    if "“" in sentence and "”" in sentence:
        return sentence.find("”") < sentence.find("“") and sentence.count("“") == sentence.count("”")
    first = sentence.find('"')
    return first > 0 and sentence[first - 1] not in " \n([:-–—'" and sentence.count('"') % 2 == 0


def _enclosed_positions(paragraph: str) -> Iterator[int]:
    for marks, pattern in (("([", _BRACKETED), ("‘'", _SINGLE_QUOTED), ('“"', _MID_SENTENCE_QUOTE)):
        if marks[0] in paragraph or marks[1] in paragraph:
            for span in pattern.finditer(paragraph):
                yield from range(span.start() + 1, span.end())


def _ends_sentence(paragraph: str, start: int, stop: re.Match[str]) -> bool:
    following = stop[1]
    if not opens_sentence(following):
        return False
    before = paragraph[max(start, stop.start() - 40) : stop.start()]
    word = before.replace("\n", " ").rpartition(" ")[2].lstrip(OPENERS)
    mark, enclosed = stop[0][0], len(stop[0]) > 2
    if mark == "…" or word.endswith("..") or before.endswith(". . "):
        return enclosed and first_word(following) in STARTERS  # a bare ellipsis is a pause or an omission
    if mark != ".":
        return _ends_question(paragraph, start, stop, word)
    if enclosed:
        return True
    if word in _PREFIXES or (word.isdigit() and len(word) < 3 and word == before):
        return False
    if (
        word in _ABBREVIATIONS
        or (len(word) == 1 and word.isupper())
        or ("." in word and _DOTTED.fullmatch(word))
    ):
        is_initial = following[1:2] == "."
        return not is_initial and (first_word(following) in STARTERS or paragraph[stop.end()] in '“"')
    if len(sentencex.segment("en", f"{word}. {following}")) > 1:
        return True
    # sentencex takes "me.", "Man." and other plain words for abbreviations.
    return not following[0].isdigit() and (word.islower() or first_word(following) in STARTERS)


def _ends_question(paragraph: str, start: int, stop: re.Match[str], word: str) -> bool:
    """Decide on a "?" or "!", which may belong to a name, a title or a quotation inside the sentence."""
    if len(stop[0]) > 2:
        if stop[0][1] in ")]" and paragraph[start] not in "([":
            return first_word(stop[1]) in STARTERS
        return _SPEECH_TAG.match(paragraph, stop.end(), stop.end() + 120) is None
    if not word[:1].isupper() or first_word(stop[1]) in STARTERS or paragraph[stop.end()] in '“"':
        return True
    if word in ("Which", "Yahoo"):
        return False
    opening = _WORD.findall(paragraph, start, min(start + 30, stop.start()))[:2]
    return stop[0][0] == "?" and any(word.lower() in _ASKERS for word in opening)
