"""Makes questions from wordings.txt, answers them on the fictional corpus, and trains the built-in ranker on that."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from benchmarks import harness
from benchmarks.ranker import corpus
from guardian_rte.questions import indexing, learning
from guardian_rte.questions.ranking import BUILT_IN
from guardian_rte.settings import load_settings
from guardian_rte.store import queries
from guardian_rte.store.queries import ENTITIES, Query
from guardian_rte.store.schema import open_store

EACH = 40
_DIMENSIONS = {
    "": ("section", "author", "day", "month"),
    "entity": ENTITIES,
    "place_in_paper": ("section", "day", "month"),
}


def wordings() -> tuple[dict[str, str], list[tuple[list[str], str]]]:
    lists, templates, group = {}, [], []
    for line in Path(__file__).with_name("wordings.txt").read_text().splitlines():
        if line.startswith("["):
            group = line.strip("[]").split()
        elif group and line:
            templates.append((group, line))
        elif line and not line.startswith("#"):
            name, choices = re.match(r"(<.*?>|\w+):? (.*)", line).groups()
            lists[name] = choices
    return lists, templates


class Question:
    """Filling in a template builds the query that it means."""

    def __init__(self, lists: dict[str, str], group: list[str], rng: random.Random) -> None:
        self.lists, self.rng = lists, rng
        target, *marks = group
        sort = next((mark for mark in marks if mark not in ("fewest", "in_pair")), "")
        dimension = (
            rng.choice(_DIMENSIONS.get(sort, (sort,)))
            if target in ("top", "count_distinct", "list_distinct", "none")
            else None
        )
        self.query = Query(target, dimension, fewest="fewest" in marks, edition="classic", in_pair="in_pair" in marks)
        self.is_plural, self.is_bare = False, rng.random() < 0.2

    def say(self, template: str) -> str:
        self.text = self._choose(template)
        while slot := re.search(r"\$[NWSKLX]", self.text) or re.search(r"\$\w", self.text):
            self.text = self.text[: slot.start()] + self._choose(self._fill(slot[0][1])) + self.text[slot.end() :]
        if self.query.target in ("top", "latest_article", "earliest_article") and not self.query.k:
            self._set(k=10 if self.is_plural else 1)
        text = " ".join(self.text.split()).replace(" ,", ",")
        return text[0].upper() + text[1:] + self.rng.choice(["?", "?", ".", ""])

    def _choose(self, text: str) -> str:
        while match := re.search(r"\{([^{}]*)\}", text) or re.search(r"<[a-z ]+>", text):
            choices = match[1].split("|") if match[0][0] == "{" else [f"{{{self.lists[match[0]]}}}"]
            text = text[: match.start()] + self.rng.choice(choices) + text[match.end() :]
        return text

    def _set(self, **changes: object) -> None:
        self.query = replace(self.query, **changes)

    def _free(self, part: str, chance: float) -> bool:
        return (
            not (self.is_bare or getattr(self.query, part))
            and self.query.dimension != part
            and self.rng.random() < chance
        )

    def _fill(self, slot: str) -> str:
        rng, dimension = self.rng, self.query.dimension
        match slot:
            case "A" | "a":
                before = "$S" if self._free("section", 0.3) else "$W's" if self._free("author", 0.06) else ""
                return f"{before} {'<articles>' if slot == 'A' else '<article>'}"
            case "R":
                label = "$L" if self.query.label is None and rng.random() < 0.35 else ""
                return f"{'$X' if 'classic' not in self.text and rng.random() < 0.3 else ''} {label} <pairs>"
            case "F" | "G":
                return self._filters(of_pairs=slot == "G")
            case "D" | "E" | "d" | "e":
                self.is_plural = slot.isupper()
                return f"{{{self.lists[dimension + 's' * slot.isupper()]}}}"
            case "N":
                return self._names()
            case "W":
                self._set(author=rng.choice(corpus.AUTHORS[:4]))
                return self.query.author
            case "S":
                self._set(section=rng.choice(list(corpus.SECTIONS)[:4]))
                return rng.choice(["Australia news", "Australia"]) if "-" in self.query.section else self.query.section
            case "K":
                self._set(k=rng.choice([2, 3]))
                return str(self.query.k)
            case "L":
                self._set(label=rng.random() < 0.5)
                return str(self.query.label).upper()
        return "classic"

    def _names(self) -> str:
        pool = [*corpus.PEOPLE[:3], *corpus.AUTHORS[:2], *corpus.PLACES[:3]]
        second, form = self.rng.choice(pool), self.rng.random()
        first = self.rng.choice([name for name in pool if name != second])
        if form < 0.72:
            self._set(mentions=(first,))
            return first
        if form < 0.9:
            self._set(mentions=(first, second), any=form < 0.8)
            return f"{{|either}} {first} or {second}" if form < 0.8 else f"{{|both}} {first} <and> {second}"
        self._set(mentions=(first,), without=second)
        return f"{first} <but not> {second}"

    def _filters(self, *, of_pairs: bool) -> str:
        parts = []
        if self._free("section", 0.2):
            parts.append(
                "{in|in|from|under|within|for|filed under|on} {the $S <section>|the $S <section>|$S|$S <section>}"
            )
        if self._free("author", 0.17):
            parts.append(
                "{from|for} {$W's <articles>|<articles> <by> $W}"
                if of_pairs
                else "{<by> $W|<by> $W|in $W's {<articles>|work|reporting}}"
            )
        if not of_pairs and self._free("mentions", 0.3):
            if self.rng.random() < 0.1 and "pairs" not in self.query.target:
                self._set(without=self.rng.choice(corpus.PEOPLE[:3]))
                parts.append(f"<lacking> {self.query.without}")
            else:
                parts.append("<mentioning> $N")
        if not self.is_bare and self.rng.random() < 0.35:
            first = (corpus.START + timedelta(self.rng.randrange(50))).date()
            self._set(first=first, last=first + timedelta(self.rng.randrange(45, 70)))
            lead = "<during>"
            parts.append(f"{lead} {first} to {self.query.last}")
        return " ".join(parts) or "{|||<corpus>}"


def examples(database) -> Iterator[dict]:
    (lists, templates), rng = wordings(), random.Random(0)
    for group, template in templates:
        for _ in range(EACH * (2 if group[0].startswith("count") else 1)):
            question = Question(lists, group, rng)
            text = question.say(template)
            rows = None if group == ["none"] else queries.run(database, question.query)
            yield {"question": text, "answer": None if rows is None else [row[0] for row in rows]}


if __name__ == "__main__":
    with (
        harness.scratch_home(GUARDIAN_RTE_EDITIONS="classic") as home,
        open_store(settings := load_settings()) as store,
    ):
        (home / "corpus.jsonl").write_text("\n".join(map(json.dumps, corpus.articles())))
        harness.command("import", home / "corpus.jsonl")
        harness.command("extract")
        indexing.update(store)
        (asked := Path("build/questions.jsonl")).parent.mkdir(exist_ok=True)
        asked.write_text("\n".join(map(json.dumps, examples(store))))
        count = learning.train_ranker(store, settings, [asked], BUILT_IN, afresh=True)
    print(f"Trained on {count:,} of the questions in {asked}.")
