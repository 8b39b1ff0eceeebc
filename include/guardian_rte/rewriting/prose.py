"""The default strategy on an article, where a wrong antecedent would put words in a real person's mouth.

So a pronoun is resolved only when the sentence before has one thing that it could stand for, as its subject.
"""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from guardian_rte.rewriting.pronouns import PRONOUNS, Agreement, pronouns, replaced
from guardian_rte.text.model import parser, stop_words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_QUOTED = re.compile(r'"[^"]*(?:"|$)')
_GENDERED = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|him)\b")
_OPENING = re.compile(r"(?:(?:But|And|Yet|However|Instead|Now|Meanwhile|So),? )?(?i:it|its|they|their)\b")
_SAYS = "said|says|added|told|warned|argued|insisted"
_ROLES = """man woman boy girl father mother son daughter brother sister wife husband partner friend child baby person
    chief head boss chair coach captain judge king queen prince princess pope secretary deputy mp ceo mayor bishop
    colleague rival witness victim teenager teen star host guest official general chef nurse champion candidate
    counterpart aide ally fan pupil resident suspect employee executive surgeon pilot architect guard clerk
    priest rabbi imam vicar athlete critic expert envoy diplomat aunt uncle cousin niece nephew widow refugee nominee
    someone anyone everyone who""".split()
_A_PERSON = re.compile(rf"(?:{'|'.join(_ROLES)}|\w+(?:man|person)|\w\w\w+(?:er|or|ist|ian|ent|ant|ess)|\w+-year-old)")
_NOT_PEOPLE = re.compile(
    r"\w+ment|\w+ember|october|number|(?:aft|und|ov|oth|lat|earli|howev|furth|eith|wheth|togeth|rath|nev|form)er|order|"
    r"power|water|paper|summer|winter|matter|letter|quarter|border|offer|career|answer|sector|factor|event|percent|"
    r"recent|current|\w+ness|process|progress|success|access|press|address|congress|guardian|twitter|list|important"
)
# What follows one of these is mostly a person, whatever it is called.
_DONE_TO_PEOPLE = frozenset(
    """meet tell ask thank praise criticise accuse blame defend attack visit phone interview marry divorce sack fire
    hire appoint sign pick name beat face replace succeed join sue hug treat congratulate invite""".split()
)
_BODIES = re.compile(
    r"company|firm|group|government|ministry|department|council|agency|charity|bank|union|committee|commission|report|"
    r"study|watchdog|regulator|retailer|airline|organisation|association|authority|office|thinktank|club|party"
)
_TITLES = {
    "Mr": "he",
    "Sir": "he",
    "Lord": "he",
    "Mrs": "she",
    "Ms": "she",
    "Miss": "she",
    "Dame": "she",
    "Lady": "she",
}
_PLAIN_NAME = re.compile(r"[A-ZÀ-Þ][\w'-]*[a-zà-ÿ](?: [A-ZÀ-Þ][\w'-]*[a-zà-ÿ]){0,2}")
_OPENERS = frozenset(
    """but and yet however the a an in on at as after before when while if although though since last earlier later now
    asked speaking for with by despite during there this that these those what so instead meanwhile
    then today""".split()
)
_REACH = 4


def leans(sentence: str) -> bool:
    """Whether it has a pronoun, outside quotation marks, that nothing earlier in it could stand for."""
    if _OPENING.match(sentence):
        return True
    if not (pronoun := _GENDERED.search(unquoted := _QUOTED.sub(lambda quoted: " " * len(quoted[0]), sentence))):
        return False
    before = re.findall(r"[\w-]+", unquoted[: pronoun.start()])
    # "In her speech, Ann Lee said" names her afterwards.
    if before and re.match(r"[^,]*, (?:[a-z]+ ){0,3}[A-Z][a-z]+ ", unquoted[pronoun.start() :]) and len(before) < 4:
        return False
    opener = bool(before) and before[0].lower() in _OPENERS
    return not any(
        (word[0].isupper() and not word.endswith("day")) or _is_person(word.lower()) for word in before[opener:]
    )


def resolved(passage: Sequence[str], at: int, article: str, allowed: Callable[..., bool]) -> str | None:
    """A leaning sentence with its pronoun's antecedent in place, or None if that is not certain."""
    sentence, start = passage[at], at - 1
    while start > 0 and at - start < _REACH and _keeps_the_subject(passage[start]):
        start -= 1
    if start < 0 or not allowed(*passage[start : at + 1]) or leans(passage[start]):
        return None
    is_body = re.match(rf"It (?:also )?(?:{_SAYS}|found) ", sentence)
    if not (is_body or _GENDERED.search(sentence)) or (_OPENING.match(sentence) and not is_body):
        return None
    if not re.search(r"[A-Z]\w+", passage[start][1:]) and passage[start].split()[0].lower() in _OPENERS and not is_body:
        return None
    source, *between, doc = parser().pipe(passage[start : at + 1])
    outside = _unquoted(doc)
    pronoun = next((token for token in pronouns(doc) if token in outside), None)
    if pronoun is None or not (subject := _subject(source)):
        return None
    if is_body:
        phrase = None if between else _body(subject)
    elif PRONOUNS[pronoun.lower_] is Agreement.PERSON and _is_of_the_subject(pronoun):
        others = [token for each in (source, *between) for token in _unquoted(each)]
        phrase = _person(subject, others, "he" if pronoun.lower_ in ("he", "his") else "she", article)
    else:
        return None
    return phrase and replaced(pronoun, phrase)


def _keeps_the_subject(sentence: str) -> bool:
    """A quotation, alone or with "she said", or a sentence that opens with "She"."""
    outside = _QUOTED.sub("", sentence).strip(" .,")
    return bool(re.match(rf"$|s?he (?:{_SAYS}|wrote)\b|(?:But s?he|He|She) ", outside))


def _unquoted(doc: Doc) -> list[Token]:
    spans = [quoted.span() for quoted in _QUOTED.finditer(doc.text)]
    return [token for token in doc if not any(start <= token.idx < end for start, end in spans)]


def _is_person(word: str) -> bool:
    return bool(_A_PERSON.fullmatch(word) and not _NOT_PEOPLE.fullmatch(word))


def _is_of_the_subject(pronoun: Token) -> bool:
    """Of its sentence's main verb. Anywhere else, its antecedent is too often another person."""
    subject = pronoun.head if pronoun.dep_ == "poss" else pronoun
    is_first = pronoun.i == 0 or subject.head.dep_ == "ROOT"
    return subject.dep_.startswith("nsubj") and is_first and pronoun.doc.text[pronoun.idx + len(pronoun)] == " "


def _subject(doc: Doc) -> Token | None:
    roots = [token for token in doc if token.dep_ == "ROOT"]
    subjects = [child for child in roots[0].children if child.dep_.startswith("nsubj")]
    if len(roots) > 1 or len(subjects) != 1 or subjects[0].conjuncts or subjects[0] not in _unquoted(doc):
        return None
    return subjects[0]


def _person(subject: Token, tokens: Sequence[Token], pronoun: str, article: str) -> str | None:
    doc, head = subject.doc, subject
    if subject.tag_ != "NNP":  # "The minister, Ann Lee, said"
        named = [child for child in subject.rights if child.dep_ == "appos" and child.tag_ == "NNP"]
        head = named[0] if len(named) == 1 and _is_person(subject.lower_) else subject
    surname = head.text
    if head.tag_ != "NNP" or not _PLAIN_NAME.fullmatch(surname) or not _ends_a_name(head):
        return None
    full = _full_name(surname, article)
    own = range(subject.left_edge.i, subject.right_edge.i + 1)
    for token in tokens:
        is_own = token.doc is doc and token.i in own
        # Inside the subject, "the minister" is the same person, but "a friend of Bo Lind" brings in another.
        if not is_own and _is_dealt_with(token):
            return None
        if token.tag_ == "NNP" and token.text != surname and token.text not in (full or "").split():
            if _full_name(token.text, article, sure=False):
                return None
        elif (
            token.tag_ == "NN" and not is_own and _is_person(token.lower_) and token.dep_ not in ("compound", "attr")
        ) or token.lower_ in (("she", "her") if pronoun == "he" else ("he", "his", "him")):
            return None
    titles = {_TITLES.get(word) for word in re.findall(rf"(\w+) (?:\w+ )?{re.escape(surname)}\b", article)}
    return None if titles - {None, pronoun} else full


def _is_dealt_with(token: Token) -> bool:
    """As in "praised Ronaldo" and "met the midwife", but not "told the Guardian" or "faces a fine"."""
    verb = token.head.lower_
    stems = {verb, verb[:-1], verb[:-2], {"met": "meet", "told": "tell", "married": "marry"}.get(verb)}
    articles = {child.lower_ for child in token.lefts if child.dep_ == "det"}
    is_one = (token.tag_ == "NNP" and not articles) or (token.tag_ == "NN" and articles == {"the"})
    return is_one and token.dep_ in ("dobj", "dative") and not _DONE_TO_PEOPLE.isdisjoint(stems)


def _ends_a_name(word: Token) -> bool:
    text = word.doc.text
    return not re.match(r"-| [A-Z]", text[word.idx + len(word) :]) and not text[: word.idx].endswith("-")


def _full_name(surname: str, article: str, *, sure: bool = True) -> str | None:
    """A person is named in full, with no "the". Unless `sure`, anything that may be one counts."""
    name = re.escape(surname)
    firsts = {
        match[2]
        for match in re.finditer(rf"(\b[Tt]he )?\b([A-ZÀ-Þ][a-zà-ÿ]+(?:-\w+)?) {name}\b(?! [A-Z])", article)
        if not match[1]
        and match[2].lower() not in _OPENERS
        and match[2] not in _TITLES
        and not _is_person(match[2].lower())
    }
    if not sure:
        acts = re.search(rf"\b(?:{'|'.join(_TITLES)}|President) {name}|{name},? (?:who|{_SAYS})\b", article)
        is_a_thing = re.search(rf"\b(?:[Tt]he|in|at) (?:[A-Z]\w+ ){{0,2}}{name}\b", article)
        return surname if acts or (firsts and not is_a_thing) else None
    if len(firsts) != 1 or re.search(
        rf"\b(?:[Tt]he|in|at) {name}\b(?![’'] ?s| [a-z]+)|{name} (?:have|are|were)\b", article
    ):
        return None
    first = firsts.pop()
    # A longer name would be cut short.
    longer = re.search(
        rf"(?<=[\w,] )(?!President|Senator|Prof|Dr|Sir|Dame|Lord|Mr|Ms|MP)[A-Z][a-z]+ {first} {name}", article
    )
    is_a_word = first.lower() in stop_words() or first == "Maybe" or f" {first.lower()} " in article
    return None if longer or is_a_word else f"{first} {surname}"


def _body(subject: Token) -> str | None:
    """A firm or an institution that has just been speaking, and is the only one in its sentence."""
    doc = subject.doc
    phrase = doc[subject.left_edge.i : subject.right_edge.i + 1]
    rivals = [
        token
        for token in _unquoted(doc)
        if token not in phrase and (_BODIES.fullmatch(token.lower_) or (token.tag_, token.dep_) == ("NNP", "nsubj"))
    ]
    speaks = re.fullmatch(rf"{_SAYS}|found", subject.head.lower_)
    is_body = _BODIES.fullmatch(subject.lower_) or subject.text.isupper()
    if not (speaks and is_body) or rivals or len(phrase) > 6 or not re.fullmatch(r"[\w' -]+", phrase.text):
        return None
    return phrase.text if re.search("[A-Z]", phrase.text[1:]) else None
