"""English swear words and slurs, which a model offers only when the filter is off.

The list leaves out words whose everyday sense is harmless, such as "cock", "prick" and "spade".
"""

import re

# No harmless word holds one of these.
_ANYWHERE = "fuck|cocksuck|asshole|arsehole|bullshit|blowjob|handjob|gangbang|goddam"

_STEMS = """
    apeshit arse asshat asswipe badass bastard batshit beaner bellend bitch bollock bugger
    bukkake chickenshit circlejerk coon creampie cumshot cunt dago damn darkie darky dickhead
    dickwad dipshit dogshit douchebag dumbass dumbshit fag faggot fatass golliwog gook horseshit
    jackass jackoff jap jerkoff jigaboo jizz kickass kike libtard milf nigga niggah nigger paki
    pickaninny piss poofter raghead rimjob shemale shit shitbag shite shitface shithead shithole
    shitload shitpost shitshow shitstorm skank slut smartass spaz spic tosser towelhead twat
    wank wetback whore wog wop
"""
_ENDINGS = "s z es ed er ers in ing y ier iest iness ish ty tier tiest ted ter ters tin ting"

# These take no endings, because "assess", "cumin" and "titter" are harmless.
_FORMS = """
    ass assed asses boobies boobs crap crapped crapper crappier crappiest crapping crappy cum
    cumming arsed dammit damnit faggy gtfo pussies pussy retard retarded retards shitless shittily
    sonofabitch stfu titties tits titty trannies tranny whored whoring wtf
"""
# These only look like a stem with an ending.
_HARMLESS = """
    damning fagin fager fagers japed japer japers japes japing japin spiced spicer spicers spices
    spicier spiciest spiciness spicing spicy
"""

_INSIDE = re.compile(_ANYWHERE)
_WORDS = frozenset(
    {stem + ending for stem in _STEMS.split() for ending in ("", *_ENDINGS.split())}
    .union(_FORMS.split())
    .difference(_HARMLESS.split())
)  # fmt: skip


def is_profane(key: str) -> bool:
    """Looks at each part of a hyphenated word, and past a possessive."""
    return bool(_INSIDE.search(key)) or not _WORDS.isdisjoint(key.replace("'", "-").split("-"))
