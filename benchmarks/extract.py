"""`extract` against the 2012 recipe written plainly on NLTK, and against all of spaCy on whole articles.

Ours is the whole command: start-up, the model and Postgres. The others get their articles in memory, and their
models already loaded.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from unittest.mock import patch

import lxml.html
import nltk

from benchmarks import harness, inflate
from guardian_rte import downloads
from guardian_rte.pairs.pair import Pair
from guardian_rte.pairs.rules import broken_rule
from guardian_rte.pairs.story import Story, read_story
from guardian_rte.settings import Rules
from guardian_rte.store.embedded import EmbeddedServer
from guardian_rte.text import model, names

ARTICLES = 20_000


def name_words(sentence: str) -> set[str]:
    tree = nltk.ne_chunk(nltk.pos_tag(nltk.word_tokenize(sentence)), binary=True)
    return {word for name in tree.subtrees(lambda node: node.label() == "NE") for word, _ in name.leaves()}


def usable(text: str, hypothesis: str) -> bool:
    for side in (text, hypothesis):
        if not 30 <= len(side) <= 500 or side.count("\n") > 1 or sum(map(side.count, '"“”')) % 2:
            return False
    return bool(name_words(text) & name_words(hypothesis))


def prose(article: dict) -> str:
    body = lxml.html.fragment_fromstring(article["fields"]["body"], create_parent=True)
    return " ".join(p.text_content() for p in body.findall("p"))


def plain_recipe(articles: Sequence[dict]) -> None:
    true = false = 0
    for article in articles:
        sentences = nltk.sent_tokenize(prose(article))
        if sentences and usable(sentences[0], article["fields"]["headline"]):
            true += 1
        for text, hypothesis in pairwise(sentences[1:]):
            if false >= true:
                break
            false += usable(text, hypothesis)


def per_cpu_second(work: Callable[[Sequence[dict]], object], articles: Sequence[dict]) -> float:
    work(articles[:3])
    start = time.process_time()
    work(articles)
    return len(articles) / (time.process_time() - start)


def agreement(articles: Sequence[dict]) -> tuple[float, int]:
    """How often the rule decides the same when spaCy reads whole sentences, and not a few words around each clue."""
    stories = [story for article in articles if isinstance(story := read_story(article, Rules()), Story)]
    clues = [
        names.clues(*sides, story.text)
        for story in stories
        for sides in [(story.lead, story.headline), *chain.from_iterable(map(pairwise, story.passages))]
        if not broken_rule(Pair(True, *sides, story.id), Rules())
    ]
    ours = names.confirm(clues)
    with patch.object(names, "_surroundings", lambda clue: clue.sentence):
        return sum(a == b for a, b in zip(ours, names.confirm(clues), strict=True)) / len(clues), len(clues)


def rows() -> Iterator[harness.Row]:
    articles = list(inflate.articles(ARTICLES))
    with harness.scratch_home() as home, harness.on_cores(1), EmbeddedServer(home).running():
        harness.command("import", inflate.dump(articles, home / "dump.jsonl"))
        run = harness.command("extract")
    nltk.data.path.append(str(downloads.unpack_data("nltk_data", downloads.cache() / "nltk_data") / "lib/nltk_data"))
    ours, plain = ARTICLES / run.cpu, per_cpu_second(plain_recipe, articles[::20])
    whole = per_cpu_second(
        lambda some: list(model.whole_pipeline().pipe(map(prose, some), batch_size=8)), articles[::200]
    )
    yield (
        "`extract` against the recipe on NLTK",
        "≥ 10×",
        f"{ours / plain:.1f}× ({ours:.0f} and {plain:.0f} articles a CPU second)",
    )
    yield "`extract` against all of spaCy", "≥ 50×", f"{ours / whole:.0f}× ({whole:.1f} articles a CPU second)"
    yield (
        "Its entity rule against whole-sentence NER",
        "≥ 98%",
        "{:.1%} of {:,} candidates".format(*agreement(inflate.real()[::10])),
    )
    yield "Peak memory to extract", "≤ 600 MB", f"{run.megabytes:.0f} MB"
