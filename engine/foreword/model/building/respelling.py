"""Restores some of the spelling that `wordfreq` folds away: case, ß, final sigma, elisions."""

import re
from collections.abc import Callable
from typing import TypeAlias

Frequencies: TypeAlias = dict[str, float]
"""Each word's share of all words, the commonest first."""

# Stems whose "ss" follows a long vowel.
_SHARP_S = re.compile(
    r"(?:gr[oö]|stra|spa|spä|gr[uü]|sü|blo|st[oö]|gemä|mä|gefä|drau|äu|schlie|[fg]lie|schie|genie"
    r"|gie|schei|schwei|flei|drei(?=ssig)|hei|(?<!be)(?<!hin)(?<!aus)(?<!nach)(?<!ver)wei|[zr]rei"
    r"|^(?:ab|auf|ein|ge|mit|um)?rei(?=ss(?:en|t|e|end\w*)?$)|^(?:ge)?bei(?=ss(?:en|t|e)?$)"
    r"|^au(?=sse[nr])|^f[uü](?!ssel)|barfu|^bu(?=ss(?:e|geld\w*)$)|lie(?=ss(?:en|e)?$)|hie|stie"
    r"|^(?:be|verg)?(?:sa|a)(?=ss(?:en)?$)|ma(?=ss(?:$|nahm|st|geb))|erma(?=ssen$))ss"
)
_GERMAN_NOUN = re.compile(
    r"\w{2}(?:ung|heit|keit|schaft|[ts]ion|ität|enz)(?:en)?$|\w{3}(?:ismus|nis|nisse|tum|ling|ment)$"
)
_GERMAN_PARTICIPLE = re.compile(r"(?:ge|be|ver|er|ent)(?:l|z?w|spr|dr|s|r|kl|schw?l?)ungen$|jung")

# An elided word, and what mostly follows it. "*" stands for any less common word with a vowel.
_ELISIONS = {
    "fr": {
        "l": "on un une a ai *",
        "d": "un une être avoir autres abord ailleurs accord *",
        "c": "est était",
        "j": "ai avais étais aime espère adore aimerais aurais",
        "qu": "il ils elle elles on un une à",
        "n": "est a y ai ont était avait en importe",
        "s": "est il agit en y était ils",
        "m": "a ont en avait",
        "t": "as es aime",
        "jusqu": "à au en aux",
        "lorsqu": "il elle on ils",
    },
    "it": {
        **dict.fromkeys(("l", "un", "dell", "all", "nell", "dall", "sull"), "altro anno *"),
        "c": "è era erano",
    },
    "ca": {"l": "any altre *", "d": "un una aquest aquesta *", "s": "ha han havia"},
}
_VOWELS = tuple("aeiouhàâéèêíîòóôúœ")
_FUNCTION_WORDS = 150
_ELIDED_WORDS = 5000


def restored(language: str, frequencies: Frequencies) -> Frequencies:
    if language in _ELISIONS:
        return _with_elisions(_ELISIONS[language], frequencies)
    respell = _RESPELLINGS.get(language, str)
    return {respell(word): share for word, share in frequencies.items()}


def _german(word: str) -> str:
    word = _SHARP_S.sub(lambda stem: stem[0][:-2] + "ß", word)
    is_noun = _GERMAN_NOUN.search(word) and not _GERMAN_PARTICIPLE.search(word)
    return word.capitalize() if is_noun else word


_RESPELLINGS: dict[str, Callable[[str], str]] = {
    "de": _german,
    "el": lambda word: re.sub(r"(?<=\w)σ$", "ς", word),
    "en": lambda word: word.capitalize() if word.partition("'")[0] == "i" else word,
}


def _with_elisions(elisions: dict[str, str], frequencies: Frequencies) -> Frequencies:
    """`wordfreq` counts "l'homme" as two words. Each elided word is shared among its followers."""
    rarer = list(frequencies)[_FUNCTION_WORDS:]
    any_word = [word for word in rarer if word.startswith(_VOWELS)][:_ELIDED_WORDS]
    joined = dict(frequencies)
    for elided, followers in elisions.items():
        words = followers.replace("*", " ".join(any_word)).split()
        shares = {word: frequencies[word] for word in words if word in frequencies}
        scale = frequencies.get(elided, 0) / sum(shares.values())
        joined |= {f"{elided}'{word}": scale * share for word, share in shares.items()}
        if elided != "un":  # Only that one is also a word by itself.
            joined.pop(elided, None)
    return joined
