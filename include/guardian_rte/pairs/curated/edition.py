"""The curated edition for one day's stories. Cheap checks come first, and the model sees only what is left."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from guardian_rte.pairs.curated import claims, edits, likeness, statements, summaries, wording
from guardian_rte.pairs.curated.claims import Claim
from guardian_rte.pairs.curated.negatives import Negatives
from guardian_rte.pairs.pair import Candidate, Couple, Pair, Reason, key_of
from guardian_rte.pairs.rules import broken_rule, broken_side
from guardian_rte.pairs.story import Story, shuffled
from guardian_rte.settings import Curation, Rules

# Raise this when a change to the code can change a day's pairs. Built days then become pending.
VERSION = 2

# Gives the probability that each pair's text entails its hypothesis.
Judge = Callable[[Sequence[Pair]], list[float]]
_TRIES_FOR_A_FALSE_PAIR = 4
_STANDFIRST_LINES = 4


def build_day(
    stories: Sequence[Story], rules: Rules, curation: Curation, judge: Judge
) -> tuple[list[Couple], list[Candidate]]:
    """The day's couples, and every candidate with its fate."""
    candidates: list[Candidate] = []
    keys: dict[str, tuple[int, ...]] = {}
    day = _claims(shuffled(stories), rules, candidates, keys)

    supported, seen = [], set()
    for claim in day:
        if not (match := claim.support):
            candidates.append(_dropped(claim.story, claim.hypothesis, Reason.UNSUPPORTED))
        elif (pair := claim.pair(True, match, claim.source)).key in seen:
            candidates.append(Candidate(pair, Reason.DUPLICATE))
        else:
            seen.add(pair.key)
            supported.append((claim, match))
    true = [Candidate(claim.pair(True, match, claim.source)) for claim, match in supported]
    _check(true, curation, judge)
    candidates += true

    entailed = [option for option, candidate in zip(supported, true, strict=True) if not candidate.reason]
    refuted = [o for o, c in zip(supported, true, strict=True) if c.reason is Reason.MODEL_DISAGREES]
    true = [candidate for candidate in true if not candidate.reason]
    negatives = Negatives(entailed, refuted, [claim for claim in day if not claim.support])
    partners: dict[int, Pair] = {}
    seen = {candidate.pair.key for candidate in true}
    for _ in range(_TRIES_FOR_A_FALSE_PAIR):
        waiting = negatives.in_order([i for i in range(len(true)) if i not in partners])
        tries = {i: Candidate(false) for i in waiting if (false := negatives.take(i))}
        for candidate in tries.values():
            candidate.reason = Reason.DUPLICATE if candidate.pair.key in seen else broken_rule(candidate.pair, rules)
            seen.add(candidate.pair.key)
        _check([candidate for candidate in tries.values() if not candidate.reason], curation, judge)
        partners |= {i: candidate.pair for i, candidate in tries.items() if not candidate.reason}
        candidates += tries.values()

    for i, candidate in enumerate(true):
        if i not in partners:
            candidate.reason = Reason.NO_COUNTERPART
    couples = [Couple(true[i].pair, false, _keys(keys, true[i].pair, false)) for i, false in sorted(partners.items())]
    return couples, candidates


def _claims(
    stories: Sequence[Story], rules: Rules, dropped: list[Candidate], keys: dict[str, tuple[int, ...]]
) -> list[Claim]:
    told: set[int] = set()
    distinct: list[Story] = []
    lines: list[tuple[Story, str, str]] = []
    for story in stories:
        keys[story.id] = likeness.story_keys(wording.stems(story.lead))
        if not told.isdisjoint(keys[story.id]):
            dropped.append(_dropped(story, story.headline, Reason.NEAR_DUPLICATE))
            continue
        told.update(keys[story.id])
        distinct.append(story)
        if not statements.is_news(story):  # Its headline is no use, but its sentences may still be summarised.
            dropped.append(_dropped(story, story.headline, Reason.NOT_NEWS))
            continue
        for source, line in [
            ("headline", story.headline),
            *(("standfirst", line) for line in story.standfirst[:_STANDFIRST_LINES]),
        ]:
            if not (statement := statements.statement_in(line)):
                dropped.append(_dropped(story, line, Reason.NOT_A_STATEMENT))
            elif broken := broken_side(statement, rules) or (_statement_key(statement) in told and Reason.DUPLICATE):
                dropped.append(_dropped(story, statement, broken))
            else:
                told.add(_statement_key(statement))
                lines.append((story, source, statement))

    found, sentences = [], {story.id: list(claims.sentences_of(story, rules)) for story in distinct}
    for (story, source, line), has_verb in zip(lines, statements.have_verbs([line for *_, line in lines]), strict=True):
        if has_verb:
            found.append(claims.claim(story, source, line, sentences[story.id]))
        else:
            dropped.append(_dropped(story, line, Reason.NOT_A_STATEMENT))
    return found + _summary_claims(distinct, sentences, rules, told)


def _summary_claims(
    stories: Sequence[Story], sentences: dict[str, list[claims.Sentence]], rules: Rules, told: set[int]
) -> list[Claim]:
    sources = [
        (story, sentence.text)
        for story in stories
        for sentence in sentences[story.id]
        if summaries.may_have_one(sentence.text) and edits.is_editable(sentence.text, story.headline)
    ]
    found: list[Claim] = []
    for (story, _), summary in zip(sources, summaries.summarise([text for _, text in sources]), strict=True):
        if (
            summary
            and not broken_side(summary.paraphrase, rules)
            and (key := _statement_key(summary.plain)) not in told
        ):
            told.add(key)
            claim = claims.claim(story, "summary", summary.paraphrase, sentences[story.id])
            found.append(replace(claim, plain=summary.plain))
    return found


def _check(candidates: Sequence[Candidate], curation: Curation, judge: Judge) -> None:
    for candidate, score in zip(candidates, judge([candidate.pair for candidate in candidates]), strict=True):
        pair = candidate.pair = replace(candidate.pair, score=score)
        if pair.label:
            agrees, disagrees = score >= curation.true_above, score <= curation.false_below
        else:
            # An edit is false by its rule. The model has only to see no sign that it is true after all.
            agrees = score <= (curation.edited_below if pair.edited else curation.false_below)
            disagrees = score >= curation.true_above
        candidate.reason = None if agrees else Reason.MODEL_DISAGREES if disagrees else Reason.UNDECIDED


def _dropped(story: Story, hypothesis: str, reason: Reason) -> Candidate:
    return Candidate(Pair(True, story.lead, hypothesis, story.id), reason)


def _statement_key(statement: str) -> int:
    return key_of(" ".join(wording.WORD.findall(statement.casefold())))


def _keys(of_stories: dict[str, tuple[int, ...]], *pairs: Pair) -> tuple[int, ...]:
    return tuple({key for pair in pairs for key in (*of_stories[pair.article], _statement_key(pair.hypothesis))})
