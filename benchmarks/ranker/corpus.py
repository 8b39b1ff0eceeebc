"""A fictional corpus for the questions to be about. Every person, firm and event in it is invented."""

import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from guardian_rte.days import timestamp

START, DAYS = datetime(2024, 11, 1, tzinfo=UTC), 120
# More than ten of each, or "the top ones" and "all of them" would have one answer and teach nothing.
SECTIONS = {"australia-news": "Australia news", "world": "World news"} | {
    name: name.capitalize()
    for name in "politics football music science fashion business society travel education".split()
}
AUTHORS = """Tessa Marlbrook, Owen Quillfeather, Priya Dunmarsh, Callum Brackwater, Nora Vexley, Simon Aldergate,
    Ruth Pellworth, Kevin Strandlow, Alice Thornbeck, Martin Oakhollow, Julia Wrenfield, Peter Lowmarsh"""
PEOPLE = """Helen Marwick, Gareth Pomfrey, Nadia Hurlock, David Ostrander, Maria Fenwold, James Tolliver, Susan Corbell,
    Robert Haverley, Laura Minchcombe, Thomas Redwick, Emma Saltonby"""
AUTHORS, PEOPLE = ([name.strip() for name in names.split(",")] for names in (AUTHORS, PEOPLE))
PEOPLE += AUTHORS[:2]  # They are in the news too, so that a name can be either.
PLACES = "Australia Germany Japan Brazil Kenya Canada France Italy Mexico India Egypt Norway Peru Sweden".split()
BODIES = [
    f"{town} {kind}"
    for town in ("Harwick", "Tollbridge", "Norvale", "Quillmont", "Brackley")
    for kind in ("Bank", "University", "Institute")
]


def articles(count: int = 1_000) -> Iterator[dict]:
    rng = random.Random(0)

    def some(things: list[str], most: int = 1) -> list[str]:
        return rng.choices(things, [1 / (place + 2) for place in range(len(things))], k=most)

    for number in range(count):
        [section], [author], [body] = some(list(SECTIONS)), some(AUTHORS), some(BODIES)
        (person, other), (place, far) = some(PEOPLE, 2), some(PLACES, 2)
        sentences = (
            f"The minister {person} said that {number} paper boats would sail to {place} this spring.",
            f"A spokesman for {body} said that {number + 1} of them would be folded in {far}.",
            f"Nobody in {far} expects all {number + 2} to float, according to {other}.",
        )
        yield {
            "id": f"fictional/{section}/{number}",
            "type": "article",
            "sectionId": section,
            "sectionName": SECTIONS[section],
            "webPublicationDate": timestamp(START + timedelta(days=DAYS * rng.random() ** 1.3)),
            "fields": {
                "headline": f"Boats number {number} sail to {place}, says {person}",
                "byline": author,
                "body": "".join(f"<p>{sentence}</p>" for sentence in sentences),
            },
        }
