"""Split a paragraph into whole sentences.

sentencex will not split inside quotation marks, and slows down on unpaired ones. So it is shown each
doubtful full stop with only the words on either side, and its known mistakes are overruled.
"""

import re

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
    What When Where Whether Which While Who Why With Without Would Yes Yet You Your""".split()
)
_ASKERS = frozenset(
    """am are can could did do does had has have how is remember shall should was were what when where
    which who whose why will would""".split()
)
# These lead into a name or a phrase, so they never end a sentence.
_PREFIXES = frozenset(
    """Mr Mrs Ms Mx Dr Prof Rev Revd Fr Messrs Mme Mlle Lt Col Maj Sgt Cpl Capt Cmdr Brig Adm Pte Det Insp
    Supt Cllr Hon Rt Mt v vs cf viz e.g i.e eg ie feat""".split()
)
_ABBREVIATIONS = frozenset(
    """St Jr Sr Jnr Snr Inc Ltd Co Corp Bros Gen Gov Sen Rep Pres Ave Rd Dept Univ Jan Feb Aug Sept Oct Nov
    Dec Vol vol Op op pp approx ft""".split()
)
# sentencex takes these for abbreviations, as it does "me" and other words in lower case.
_WHOLE_WORDS = frozenset({"May", "No", "Me", "Man", "Art", "Ed", "Reg", "Sun", "Miss", "Wash", "Mass"})

_STOP = re.compile(
    r"[.?!…](?:(?:[”’\"')\]]| [”’](?= )){0,4} "
    r"|(?<=[a-z]{2}\.)(?=(?:The|It|He|She|They|We|But|This) ))"  # the space was left out
    r"(?=[“‘\"'(\[ ]{0,4}([^\s“‘\"'(\[]{1,30}))"
)
_WORD = re.compile(r"[\w-]+")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]{1,2}")
_SPEECH_TAG = re.compile(
    r"(?:[A-Z][\w’'.-]* ){1,4}(?:ask|sa(?:id|y)|repl|shout|yell|cri|exclaim|laugh|wonder|demand|add|wr[oi]te"
    r"|tweet|scream|declar|respond|joke|recall|continu|t(?:old|ell))\w{0,3}"
    r"(?:[.,]| (?:\w+ly|in|on|at|of|with|as|when|after|me|him|her|them|us|reporters)\b)"
)
_LETTER_AS_WORD = re.compile(r"(?:\b[a-z]+ [IX]|\b(?:[Pp]lan|[Vv]itamin|[Gg]roup|Serie|Gen|hepatitis) [A-Z])$")
# Spans that would leave a stray mark on both halves if they were split. A double quotation is one
# only when it is a phrase inside a sentence; speech is split, and counting the marks finds its ends.
_SPANS = (
    ("(", re.compile(r"\([^()]{1,500}+\)")),
    ("[", re.compile(r"\[[^\[\]]{1,500}+\]")),
    ("‘", re.compile(r"‘(?>(?:[^‘’]|’(?=\w)){1,500})’")),
    ("'", re.compile(r"'(?<![^\s(“\"]')(?!\d0s)(?>(?:[^']|(?<=\w)'(?=\w)){1,500})'(?<! ')")),
    ("“", re.compile(r"“(?<=\w “)[^“”]{1,500}+”(?! [A-Z“]|$)")),
    ('"', re.compile(r'"(?<=\w ")[^"]{1,500}+(?<! )"(?! [A-Z"]|$)')),
)


def split(paragraph: str) -> list[str]:
    """Return the paragraph's sentences, and any fragment after the last. No text is lost."""
    sentences = []
    start = 0
    enclosed = None
    for stop in _STOP.finditer(paragraph):
        if not _ends_sentence(paragraph, start, stop):
            continue
        if enclosed is None:
            enclosed = _enclosed(paragraph)
        end = stop.end()
        if not enclosed[end]:
            sentences.append(paragraph[start:end].rstrip())
            start = end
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
    if "(" in sentence and sentence.count("(") > sentence.count(")"):
        return True
    if ")" in sentence[-2:] and "(" not in sentence:  # elsewhere it may letter a list: a) this, b) that
        return True
    if "“" in sentence and "”" in sentence:
        return sentence.find("”") < sentence.find("“") and sentence.count("“") == sentence.count("”")
    if '"' not in sentence:
        return False
    first = sentence.find('"')
    return first > 0 and sentence[first - 1] not in " \n([:-–—'" and sentence.count('"') % 2 == 0


def _enclosed(paragraph: str) -> bytearray:
    """Flag each position that lies inside a span which must stay in one sentence."""
    flags = bytearray(len(paragraph) + 1)
    for mark, pattern in _SPANS:
        if mark in paragraph:
            for span in pattern.finditer(paragraph):
                start, end = span.span()
                flags[start + 1 : end] = b"\1" * (end - start - 1)
    return flags


def _ends_sentence(paragraph: str, start: int, stop: re.Match[str]) -> bool:
    marks, following = stop.group(0, 1)
    if not (following[0].isupper() or opens_sentence(following)):
        return False
    position = stop.start()
    ending = paragraph[position - 5 : position]
    if marks[0] == "." and ending.isalpha() and ending.islower() and ending != "pprox":
        return True  # too long for an abbreviation, as most last words are
    before = paragraph[max(start, position - 40) : position]
    word = before.replace("\n", " ").rpartition(" ")[2].lstrip(OPENERS)
    is_closed = len(marks) > 2
    if marks[0] == "…" or word.endswith("..") or before.endswith(". . "):
        return is_closed and first_word(following) in STARTERS  # a bare ellipsis is a pause or an omission
    if marks[0] != ".":
        return _ends_question(paragraph, start, stop, word)
    return is_closed or _is_full_stop(before, word, following, quoted=paragraph[stop.end()] in '“"')


def _is_full_stop(before: str, word: str, following: str, *, quoted: bool) -> bool:
    """Tell a full stop after `word` from the point of an abbreviation, an initial or a list number."""
    if word in _PREFIXES or (word.isdigit() and len(word) < 3 and word == before):
        return False
    is_letter = len(word) == 1 and word.isupper()
    if is_letter or word in _ABBREVIATIONS or ("." in word and _DOTTED.fullmatch(word)):
        if following[1:2] == ".":
            return False
        return quoted or first_word(following) in STARTERS or _LETTER_AS_WORD.search(before) is not None
    if len(sentencex.segment("en", f"{word}. {following}")) > 1:
        return not (word in ("No", "no", "Nos") and following[0].isdigit())
    if following[0].isdigit():
        return False
    return word.islower() or word in _WHOLE_WORDS or first_word(following) in STARTERS


def _ends_question(paragraph: str, start: int, stop: re.Match[str], word: str) -> bool:
    """Decide on a "?" or "!", which may belong to a name, a title or a quotation inside the sentence."""
    if len(stop[0]) > 2:
        if stop[0][1] in ")]" and paragraph[start] not in "([":
            return first_word(stop[1]) in STARTERS
        return _SPEECH_TAG.match(paragraph, stop.end(), stop.end() + 120) is None
    if not word[:1].isupper() or first_word(stop[1]) in STARTERS or paragraph[stop.end()] in '“"':
        return True
    if word in ("Which", "Yahoo", "Wham", "Jeopardy", "Hello", "OK", "E"):
        return False
    words = _WORD.findall(paragraph, start, min(start + 40, stop.start()))
    if len(words) == 1:
        return True
    is_title = all(word[0].isupper() for word in words[:3])
    return stop[0][0] == "?" and not is_title and any(word.lower() in _ASKERS for word in words[:2])
