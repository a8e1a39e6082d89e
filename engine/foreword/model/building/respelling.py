"""Restores some of the spelling that `wordfreq` folds away: case, ß, final sigma, elisions."""

import re
from collections.abc import Callable, Mapping
from typing import TypeAlias

from foreword.text.tokens import key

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
_MUCH_COMMONER, _MOSTLY, _SOMETIMES = 3, 0.75, 0.25


def restored(language: str, frequencies: Frequencies) -> Frequencies:
    if language in _ELISIONS:
        return _with_elisions(_ELISIONS[language], frequencies)
    respell = _RESPELLINGS.get(language, str)
    return {respell(word): share for word, share in frequencies.items()}


def with_capitals(frequencies: Frequencies, lemmas: Mapping[str, str]) -> Frequencies:
    """`lemmas` is a dictionary's. A word that it has with and without a capital is split in two."""
    cased: Frequencies = {}
    for word, frequency in frequencies.items():
        raised = word.capitalize()
        if key(raised) != key(word) or not lemmas.get(raised, "")[:1].isupper():
            share = 0.0
        elif word not in lemmas:
            share = 1.0
        elif frequency > _MUCH_COMMONER * frequencies.get(lemmas[word], 0):
            share = _MOSTLY  # "Haus" is also a form of the rare verb "hausen".
        else:
            share = _SOMETIMES
        cased |= {
            form: frequency * part for form, part in ((word, 1 - share), (raised, share)) if part
        }
    return cased


def _german(word: str) -> str:
    return _SHARP_S.sub(lambda stem: stem[0][:-2] + "ß", word)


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
