"""The word lists behind the curated edition's rules."""

import re

NUMBER_WORDS = {
    word: str(number)
    for number, word in enumerate("two three four five six seven eight nine ten eleven twelve".split(), 2)
}

_COUNTRIES = """
    Afghanistan/Afghan Argentina/Argentinian Australia/Australian Austria/Austrian Bangladesh/Bangladeshi
    Belgium/Belgian Brazil/Brazilian Britain/British Canada/Canadian Chile/Chilean China/Chinese Colombia/Colombian
    Croatia/Croatian Cuba/Cuban Denmark/Danish Egypt/Egyptian England/English Ethiopia/Ethiopian Finland/Finnish
    France/French Germany/German Greece/Greek Hungary/Hungarian Iceland/Icelandic India/Indian Indonesia/Indonesian
    Iran/Iranian Iraq/Iraqi Ireland/Irish Israel/Israeli Italy/Italian Japan/Japanese Kenya/Kenyan Lebanon/Lebanese
    Libya/Libyan Malaysia/Malaysian Mexico/Mexican Morocco/Moroccan Nigeria/Nigerian Norway/Norwegian
    Pakistan/Pakistani Peru/Peruvian Poland/Polish Portugal/Portuguese Romania/Romanian Russia/Russian
    Scotland/Scottish Serbia/Serbian Somalia/Somali Spain/Spanish Sudan/Sudanese Sweden/Swedish Switzerland/Swiss
    Syria/Syrian Taiwan/Taiwanese Thailand/Thai Turkey/Turkish Uganda/Ugandan Ukraine/Ukrainian Venezuela/Venezuelan
    Albania/Albanian Algeria/Algerian Armenia/Armenian Belarus/Belarusian Bolivia/Bolivian Bulgaria/Bulgarian
    Cambodia/Cambodian Ecuador/Ecuadorian Ghana/Ghanaian Moldova/Moldovan Nepal/Nepalese Qatar/Qatari Rwanda/Rwandan
    Vietnam/Vietnamese Wales/Welsh Yemen/Yemeni Zimbabwe/Zimbabwean
"""
NATIONALITY = dict(entry.split("/") for entry in _COUNTRIES.split())
COUNTRY = {nationality: country for country, nationality in NATIONALITY.items()}
# Every word for a country or its people, and one name for them all.
HOMELAND = (
    {word: country for country, people in NATIONALITY.items() for word in (country, people, f"{people}s")}
    | dict.fromkeys(("UK", "Britons", "Briton"), "Britain")
    | dict.fromkeys(("US", "America", "American", "Americans"), "US")
    | dict.fromkeys(("EU", "Europe", "European"), "EU")
)
# What is said of one of these may hold for another.
OVERLAPPING = frozenset({"Britain", "England", "Scotland", "Wales", "Ireland"})

CITIES = frozenset(
    """Aberdeen Adelaide Amsterdam Athens Bangkok Barcelona Beijing Beirut Belfast Berlin Birmingham Boston Brighton
    Brisbane Bristol Cairo Cambridge Cardiff Chicago Copenhagen Delhi Detroit Dubai Dublin Edinburgh Geneva Glasgow
    Hamburg Hobart Houston Istanbul Lagos Leeds Leicester Lisbon Liverpool London Madrid Manchester Melbourne Miami
    Milan Moscow Mumbai Munich Nairobi Naples Newcastle Nottingham Oslo Oxford Paris Perth Prague Rome Seattle Seoul
    Shanghai Sheffield Stockholm Sydney Tehran Tokyo Toronto Venice Vienna Warsaw""".split()
)

# An edit could move any of these onto someone else, so a pair that has one is never edited.
# Each is the start of a word, and "_" is a space.
_HARMS = r"""
    (?:match|price|spot)-fix abduct abus accus acquit air_strike airstrike alleg ambush antisemit arrest arson
    assassin assault atrocit attack bail beat(?:en|ing) behead bigam bigot blackmail bloodshed bod(?:y|ies)\b bomb
    brib bull(?:y|ie) burglar buri(?:al|ed) cancer captiv cartel casualt charg(?:e[ds]?|ing)\b cheat cleansing
    cocaine collu coma\b con(?:man|ned) conspir contempt convict coroner corpse corrupt counterfeit court crash
    cremat crim custod dead death deceas defam defend[ae]nt defraud detain detention die[ds]?\b disappear disgrace
    dop(?:e|ing) drink-driv drown drugs?\b drunk dying embezzl espionage euthanas evad evasion execut(?:e|ion)
    exploit extort extradit extremis fatal felon fine[ds]\b forge fraud fugitive funeral gang genocid grief griev
    groom(?:ed|ing) grop guilt gun hack hang(?:ed|ing) harass hate\b heist held\b heroin\b hijack hit-and-run
    homicid hostage illegal illicit impeach imprison incest indecen indict inmate inquest inquir insider invade
    invasion investigat jail jur(?:y|or) kickback kidnap kill knife[ds]? laid_to_rest late\b launder lawsuit
    leuk(?:a)?emia li(?:ed|ar|es)\b libel lives\b loot lost_(?:his|her) lying lynch manhunt manslaughter massacr
    memorial militant misappropriat misconduct misle missile missing molest mourn mugg murder no_survivors obituar
    offen[cds] overdos p(?:a)?edophil pardon parole pass(?:ed|es|ing)_away perish perjur plead pleas?\b poison
    police posthum predator prison probe prosecut punch raci(?:s[mt]|al) racket raid rap(?:e|ist|ing) remains_of
    remand rigg(?:ed|ing) riot rob(?:b|s?\b) sanction scam scandal sentenc sex shoot shoplift shot\b siphon slain
    slaughter slave sleaze smuggl speeding spie[sd] spy stab(?:s?\b|b) stalk steal stillb stole strangl
    su(?:e[ds]?|ing)\b succumb suffocat suicid surveillance suspect swindl tax_dodg terror theft thie[fv] thug
    tortur traffick treason trial tribunal tribute unlawful upskirt vandal victim violat violen war_crime warrant
    whistleblow widow wounded wrongdoing
"""
HARM = re.compile(rf"\b(?:re|cyber|counter)?(?:{'|'.join(_HARMS.split()).replace('_', ' ')})", re.IGNORECASE)

# Each pair is an outcome and its reverse, in the same grammatical frame. One marked ">" goes only one way.
_OPPOSITES = """
    wins>loses won>lost win>lose beat>lose_to beats>loses_to
    rises/falls rise/fall rose/fell risen/fallen rising/falling soars>slumps soar>slump surges>slumps surge>slump
    slumps>surges slump>surge plunges>soars plunge>soar tumbles>climbs tumble>climb grows/shrinks grow/shrink
    increases>decreases increase>decrease increased>decreased decline>rise declines>rises doubles/halves
    doubled/halved raises/lowers cuts>increases slashes>raises slash>raise reduce>increase
    slows>accelerates tightens/loosens tighten/loosen strengthen/weaken improves/worsens improve/worsen
    highest/lowest higher/lower best/worst better/worse biggest/smallest largest>smallest hottest/coldest
    warmest>coldest oldest/youngest richest/poorest fastest/slowest strongest/weakest longest/shortest
    wettest/driest more>fewer fewer>more profits/losses surplus/deficit shortage>surplus
    accepts/rejects accept/reject accepted/rejected approves>rejects approved>rejected approve>reject
    backs/opposes supports>opposes oppose>support endorses>opposes welcomes>condemns welcome>condemn
    praises/criticises praise/criticise praised/criticised condemns>praises condemn>praise condemned>praised
    hails>criticises defends>criticises criticizes>praises slams>praises dismisses>accepts blames>thanks
    agrees/refuses agree/refuse agreed/refused vows>refuses pledges>refuses promises>refuses
    confirms/denies confirm/deny admits>denies insists>denies
    opens/closes reopens>closes closure>opening closures>openings begins/ends begin/end starts>ends resumes>halts
    resume>halt halts>resumes halt>resume suspends>resumes suspend>resume launches>abandons launch>abandon
    scraps>keeps scrap>keep scrapped>kept abandons>revives drops>keeps cancels>confirms cancelled>confirmed
    unveils>scraps extends>shortens extend>shorten expands>shrinks expand>shrink
    bans/allows ban>allow banned/allowed blocks>allows block>allow blocked>allowed
    buys/sells buy/sell bought/sold joins/leaves join/leave quits>joins resigns>stays_on appoints>sacks
    sacks>appoints hires/fires includes/excludes enters>leaves arrives_in>leaves
    succeeds/fails success/failure unsafe>safe popular/unpopular likely/unlikely unable>able unfair>fair
    optimistic/pessimistic  imports/exports
    calls_for>opposes call_for>oppose rules_out>backs warns_against>calls_for demands>rejects seeks>rejects
"""
OPPOSITE = {
    word.replace("_", " "): opposite.replace("_", " ")
    for entry in _OPPOSITES.split()
    for first, second in [re.split("[/>]", entry)]
    for word, opposite in ([(first, second), (second, first)] if "/" in entry else [(first, second)])
}

# Verbs that a tagger trained on prose takes for nouns in a headline.
HEADLINE_VERBS = frozenset(
    """says say warns warn urges urge faces face calls backs hits vows seeks wins loses quits sets claims blames
    signs joins leaves rejects launches scraps cuts plans unveils defends attacks admits denies reveals finds beats
    beat sparks slams hails dies falls rises soars plunges slumps pledges promises threatens demands offers drops
    bans blocks opens closes returns resigns apologises accuses criticises praises tells names appoints sacks
    agrees refuses raises buys sells""".split()
)

# Words whose opposite fits wherever they stand.
ANYWHERE = frozenset(
    """rises falls rise fall rose fell risen fallen rising falling soars soar surges surge slumps slump plunges plunge
    tumbles tumble increases increase decline declines highest lowest higher lower best worst better worse biggest
    smallest largest hottest coldest warmest oldest youngest richest poorest fastest slowest strongest weakest longest
    shortest wettest driest more fewer profits losses surplus deficit shortage closure closures success failure
    unsafe popular unpopular likely unlikely unable unfair optimistic pessimistic imports exports""".split()
)
