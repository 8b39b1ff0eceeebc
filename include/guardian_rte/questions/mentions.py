"""The names in an article's text, and the authors in its byline."""

import re
import unicodedata
from collections.abc import Iterator

from guardian_rte.article import Result, field
from guardian_rte.text.characters import clean
from guardian_rte.text.model import stop_words

MOST_CHARACTERS = 200
CAPITALISED = (
    r"(?:[A-ZÀ-ÞĀ-Ž]|(?:i|e|al-|el-)(?=[A-Z]))\w*"
    r"(?:(?:&|'(?=[A-Z]|[a-z]{2}))\w+|-(?=[A-Z]|(?:un|in|il|ho|wen|soo)\b)\w+)*"
)
_BODIES_FOR = "Department Ministry Office Institute Centre Center Council Society Campaign Alternative Transport Fund"
_FOR = "|".join(rf"(?<={body} )for" for body in _BODIES_FOR.split())
_JOINER = rf"(?:of|of the|{_FOR}|de|la|del|da|di|du|van|van der|von|von der|bin|al|el|&) "
_RUN = re.compile(rf"(?<![\w']){CAPITALISED}(?: (?:{_JOINER})?{CAPITALISED})*")
_TITLE = re.compile(r"^(?:(?:Mr|Mrs|Ms|Miss|Dr|Prof|Sir|Dame|President|Senator|Prime Minister|The|A|An) )+")
_BEFORE_THE_MONTH = re.compile(r"(?:\d|\b(?:[Ii]n|[Ll]ast|[Nn]ext|[Ss]ince|[Uu]ntil|this|early|late|end of|mid))[ -]$")
_CALENDAR = frozenset(
    """Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April June July August September
    October November December Mr Mrs Ms Dr""".split()
)
_TIMES = frozenset("Yesterday Today Tonight Tomorrow Earlier Later Recently".split())
_PART_OF_A_PLACE = re.compile(r"(?:(?:North|South|East|West)(?:ern)?|New|Central|Greater) ")
_AUTHOR = re.compile(rf"{CAPITALISED}(?: (?:{_JOINER})?{CAPITALISED})+")
_JOB = re.compile(r" (?:[a-z]+ )*(?:correspondent|editor|reporter|writer|critic|commentator|chief)\b")


def key_of(phrase: str) -> str:
    """The same however a name's case, accents and apostrophes are typed."""
    plain = unicodedata.normalize("NFKD", phrase.replace("’", "'").casefold())
    return "".join(character for character in plain if not unicodedata.combining(character))


def without_title(name: str) -> str:
    return _TITLE.sub("", name)


def names_in(text: str) -> dict[str, int]:
    """Each run of capitalised words, with where it first stands. Which are really names is decided later."""
    found: dict[str, int] = {}
    common = stop_words()
    for run in _RUN.finditer(text):
        name = without_title(run[0]) if " " in run[0] else run[0]
        first, _, rest = name.partition(" ")
        if (
            rest
            and (first.lower() in common or first in _TIMES)
            and not first.isupper()
            and first not in ("May", "Will")
        ):
            name = without_title(rest) if rest[0].isupper() else name
        if name == "May":
            if (
                _BEFORE_THE_MONTH.search(text, max(0, run.start() - 8), run.start())
                or text[run.end() + 1 :][:1].isdigit()
            ):
                continue
        elif len(name) < 2 or name in _CALENDAR or (name.lower() in common and not name.isupper()):
            continue
        if len(name) <= MOST_CHARACTERS:
            found.setdefault(name, run.end() - len(name))
    # A surname alone is the same person, and a search for it finds the full name too.
    surnames = {name.rpartition(" ")[2] for name in found if name.count(" ") == 1 and not _PART_OF_A_PLACE.match(name)}
    return {name: at for name, at in found.items() if name not in surnames}


def authors_of(result: Result) -> list[str]:
    """Contributor tags are exact. A byline also has places and job titles."""
    tagged = [tag.get("webTitle") for tag in result.get("tags") or [] if tag.get("type") == "contributor"]
    names = [str(name) for name in tagged if name] or _in_a_byline(clean(str(field(result, "byline") or "")))
    return sorted({name.replace("’", "'")[:MOST_CHARACTERS] for name in names})


def _in_a_byline(byline: str) -> Iterator[str]:
    for part in re.split(r", | and | with |; ", byline.replace("’", "'")):
        if name := _AUTHOR.match(part := re.sub(r"^.*\b(?:[Bb]y|told to) ", "", part)):
            words = name[0].split(" for ")[0].split()
            # "Ann Lee Political editor": the job's own capitalised words follow the name.
            if _JOB.match(part, name.end()):
                words = words[:2] if len(words) > 2 else []
            if len(words) > 1:
                yield " ".join(words)
