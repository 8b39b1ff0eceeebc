"""Writes words/derivations.txt from WordNet 3.0, whose conda-forge package is too large to ask users to fetch."""

from importlib.resources import files
from pathlib import Path

import nltk

from guardian_rte import downloads

if __name__ == "__main__":
    data = downloads.unpack_data("nltk_data", downloads.cache() / "nltk_data") / "lib/nltk_data"
    nltk.data.path.append(str(data))
    related: dict[str, set[str]] = {}
    for synset in nltk.corpus.wordnet.all_synsets():
        for lemma in synset.lemmas():
            for other in (*lemma.derivationally_related_forms(), *lemma.pertainyms()):
                first, second = sorted((lemma.name().lower(), other.name().lower()))
                if first != second and (first + second).isalpha():
                    related.setdefault(first, set()).add(second)
    notice = (data / "corpora/wordnet/LICENSE").read_text().splitlines()
    header = ["A word, then its derivationally related forms and pertainyms that sort after it.", "", *notice]
    lines = [f"# {line}".rstrip() for line in header] + [" ".join([w, *sorted(related[w])]) for w in sorted(related)]
    Path(str(files("guardian_rte.words") / "derivations.txt")).write_text("\n".join(lines) + "\n")
