"""`guardian-rte extract` against the 2012 recipe written plainly on NLTK, in articles per CPU second.

Ours is the whole command: start-up, loading the model, and Postgres. The baseline gets its articles in
memory, and its models already loaded.
"""

import json
import os
import time
from itertools import pairwise

import lxml.html
import nltk

from benchmarks import harness
from guardian_rte import downloads
from guardian_rte.source.dumps import Found, read_dumps
from guardian_rte.store.embedded import EmbeddedServer
from guardian_rte.text.model import model_folder


def name_words(sentence: str) -> set[str]:
    tree = nltk.ne_chunk(nltk.pos_tag(nltk.word_tokenize(sentence)), binary=True)
    return {word for name in tree.subtrees(lambda node: node.label() == "NE") for word, _ in name.leaves()}


def usable(text: str, hypothesis: str) -> bool:
    for side in (text, hypothesis):
        if not 30 <= len(side) <= 500 or side.count("\n") > 1 or sum(map(side.count, '"“”')) % 2:
            return False
    return bool(name_words(text) & name_words(hypothesis))


def plain_recipe(articles: list[dict]) -> int:
    true = false = 0
    for article in articles:
        body = lxml.html.fragment_fromstring(article["fields"]["body"], create_parent=True)
        sentences = nltk.sent_tokenize(" ".join(p.text_content() for p in body.findall("p")))
        if sentences and usable(sentences[0], article["fields"]["headline"]):
            true += 1
        for text, hypothesis in pairwise(sentences[1:]):
            if false >= true:
                break
            false += usable(text, hypothesis)
    return true + false


def main() -> None:
    paths = harness.dumps()
    results = [item.result for item in read_dumps(paths) if isinstance(item, Found)]
    articles = [result for result in results if result["type"] == "article" and result["fields"].get("body")]
    model_folder()
    with harness.scratch_home() as home, EmbeddedServer(home).running():
        harness.command("import", *paths)
        ours = harness.cpu_seconds(home, "extract")
        os.environ["GUARDIAN_RTE_EDITIONS"] = "classic"
        harness.command("publish")
        pairs = json.loads(next(home.glob("snapshots/v*/manifest.json")).read_text())["counts"]["classic"]["pairs"]

    nltk.data.path.append(str(downloads.unpack_data("nltk_data", downloads.cache() / "nltk_data") / "lib/nltk_data"))
    name_words("Load the models before the clock starts.")
    start = time.process_time()
    plain_pairs = plain_recipe(articles)
    plain = time.process_time() - start

    print(f"{len(results):,} results, {len(articles):,} articles\n")
    print("| | CPU seconds | Articles per CPU second | Pairs per 100 results |\n|---|---|---|---|")
    for name, seconds, count in (("The recipe on NLTK", plain, plain_pairs), ("`extract`", ours, pairs)):
        print(f"| {name} | {seconds:.1f} | {len(articles) / seconds:.0f} | {100 * count / len(results):.0f} |")
    print(f"\nRatio: {plain / ours:.1f}×")


if __name__ == "__main__":
    main()
