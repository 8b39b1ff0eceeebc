"""Verbs that a summary can say in other words, and the forms that they take."""

from dataclasses import dataclass

# By what follows the verb. Each entry is verb:synonym, then :opposite if it has one.
_BY_FRAME = {
    "alone": """
        rise:climb:fall increase:rise:fall grow:increase:shrink jump:rise:drop soar:surge:slump surge:soar:plunge
        fall:drop:rise drop:fall:climb decline:fall:increase slump:plunge:soar plunge:slump:surge tumble:fall:jump
        plummet:tumble:soar shrink:contract:grow resign:quit retire:step_down begin:start:end start:begin:finish
        end:finish:begin close:shut:open improve:get_better:worsen worsen:deteriorate:improve
        depart:leave:arrive erupt:break_out occur:happen happen:occur gather:assemble apologise:say_sorry
        vary:differ""",
    "object": """
        reject:dismiss:accept dismiss:reject:accept rebuff:reject:accept approve:authorise:reject back:support:oppose
        support:back:oppose endorse:back:oppose oppose:resist:support welcome:hail:condemn praise:hail:criticise
        hail:praise:condemn criticise:condemn:praise criticize:condemn:praise condemn:denounce:praise
        denounce:condemn:praise announce:unveil unveil:reveal:scrap reveal:disclose:conceal
        launch:start:abandon begin:start:abandon start:begin:abandon complete:finish:abandon buy:purchase:sell
        acquire:buy:sell purchase:buy:sell sell:offload:buy win:secure:lose secure:win beat:defeat:lose_to
        defeat:beat:lose_to scrap:axe:keep cancel:scrap:confirm abandon:drop:revive cut:reduce:increase
        reduce:cut:raise slash:cut:raise increase:boost:cut boost:increase:reduce ban:outlaw:allow
        suspend:halt:resume halt:stop:resume delay:postpone:bring_forward postpone:delay:bring_forward
        sack:fire:appoint hire:recruit:sack receive:get:refuse publish:release:withhold prompt:spark:prevent
        spark:trigger:prevent trigger:spark:prevent provoke:spark:prevent cause:trigger:prevent need:require
        require:need demand:call_for:oppose urge:call_on pledge:promise:rule_out
        propose:suggest:rule_out recommend:advocate:oppose include:feature:exclude feature:include:exclude
        build:construct:demolish discover:find identify:pinpoint suffer:endure:avoid
        endure:suffer:avoid attract:draw provide:supply retain:keep:lose reach:hit:miss close:shut:open
        predict:forecast:rule_out forecast:predict:rule_out highlight:underline examine:study
        defend:stand_by:criticise seek:look_for obtain:get:lose earn:gain gain:acquire:lose choose:pick:reject
        select:pick:reject destroy:wreck:save damage:harm:help threaten:menace establish:set_up:abolish
        introduce:bring_in:scrap issue:release:withdraw expect:anticipate
        operate:run host:stage:boycott overtake:surpass:trail exceed:surpass:miss admit:acknowledge:deny
        acknowledge:admit:deny concede:admit allow:permit force:compel encourage:urge
        affect:hit contain:include""",
    "infinitive": """
        promise:pledge:refuse pledge:promise:refuse vow:pledge:refuse plan:intend:refuse intend:plan:refuse
        aim:seek:refuse seek:aim:refuse refuse:decline:agree decline:refuse:agree try:attempt:refuse
        attempt:try:refuse decide:opt:refuse choose:opt:refuse begin:start start:begin want:wish:refuse
        appear:seem seem:appear agree:consent:refuse""",
    "clause": """
        admit:concede:deny concede:admit:deny acknowledge:admit:deny insist:maintain:deny warn:caution:deny
        believe:think:doubt think:believe:doubt argue:contend:deny claim:assert:deny predict:forecast:doubt
        fear:worry:doubt announce:declare:deny reveal:disclose:deny suggest:indicate:deny confirm:say:deny""",
}
_IRREGULAR = """
    rise/rose/risen grow/grew/grown fall/fell/fallen shrink/shrank/shrunk begin/began/begun buy/bought sell/sold
    win/won beat/beaten build/built find/found seek/sought choose/chose/chosen overtake/overtook/overtaken
    think/thought lose/lost keep/kept cut/cut bring/brought withhold/withheld withdraw/withdrew/withdrawn
"""


@dataclass(frozen=True, slots=True)
class Verb:
    base: str
    synonym: str
    opposite: str | None = None


def present(base: str, *, plural: bool) -> str:
    verb, space, particle = base.partition(" ")
    if not plural:
        if verb.endswith(("s", "sh", "ch", "x")):
            verb += "es"
        else:
            verb = f"{verb[:-1]}ies" if verb.endswith("y") and verb[-2] not in "aeiou" else f"{verb}s"
    return f"{verb}{space}{particle}"


def inflected(base: str, tag: str) -> str:
    """The form that a Penn Treebank tag names."""
    if tag not in ("VBD", "VBN", "VBG"):
        return present(base, plural=tag != "VBZ")
    verb, space, particle = base.partition(" ")
    stem = verb + verb[-1] if verb in ("drop", "scrap", "cut", "begin") else verb.removesuffix("e")
    if tag == "VBG":
        form = "agreeing" if verb == "agree" else f"{stem}ing"
    elif irregular := _irregular(verb):
        form = irregular[1 if tag == "VBD" else -1]
    else:
        form = "denied" if verb == "deny" else f"{stem}ed"
    return f"{form}{space}{particle}"


def _irregular(base: str) -> list[str]:
    return next((entry.split("/") for entry in _IRREGULAR.split() if entry.startswith(f"{base}/")), [])


def _forms(base: str) -> set[str]:
    """With some misspellings, which match nothing."""
    stems = (base, base.removesuffix("e"), base + base[-1])
    return {
        base,
        present(base, plural=False),
        f"{base[:-1]}ied",
        *_irregular(base),
        *(s + e for s in stems for e in ("ed", "ing")),
    }


VERBS = {
    (form, frame): verb
    for frame, entries in _BY_FRAME.items()
    for verb in (Verb(*entry.replace("_", " ").split(":")) for entry in entries.split())
    for form in _forms(verb.base)
}
# With nothing to measure, these are figures of speech, which their synonyms are not.
OF_AMOUNTS = frozenset("rise increase grow jump soar surge fall drop decline slump plunge tumble plummet".split())
FORMS = frozenset(form for form, _ in VERBS)
