"""The words that announce a secret, such as "the password is", and those that show mere prose.

The lists are model-written. They cover English, and the commonest forms in German, French,
Spanish, Italian, Portuguese, Dutch and Russian.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A quick first search, for a piece of each noun in _NOUN. A fixed first letter makes it fast.
_HINTS = [
    re.compile(hint)
    for hint in (
        r"p(?:ass|w|hrase|in(?<=\bpin))",
        r"k(?:ey|ennw|en(?<=token))",
        r"c(?:[oó]d[ei]|ret|lave|ontrase|overy|uperac|htw|hlüs|(?<=mnemonic))",
        r"se(?:ed|nha|milla)",
        "п(?:арол|ин)",
        "к(?:од|люч)",
        "фраз",
    )
]
_BEFORE_HINT, _AFTER_HINT = 16, 24
_NOUN = re.compile(r"""(?x)
    (?: (?P<phrase> pass[-\s]?phrases? | \b(?:seed\swords|mnemonic(?:\sphrase)?)
          | \b(?:phrase|frase)\s(?:secr\w++|semilla|de\s(?:passe|r[eé]cup\w++|seguridad)) )
      | (?P<word> pass(?:words?|codes?|key|wd|wort|wörter) | (?<=mot\sde\s)passe | kennwort
          | \bpwd? | wachtwoord | contrase\S\S?a | \bsenha | \bпарол[ьи] | secret\s(?:word|answer)
          | \b(?:pin|пин)[-\s]?(?:code|number|код) | \bcode\s?word
          | \b(?:code|código|clave)\s
            (?:secret[oa]?|pin|wi-?fi|d['’]accès|del?\s(?:la\s)?(?:wi-?fi|acceso|r[eé]cup\w++))
          | \b(?:код|ключ)\s(?:доступа|восстановления) )
      | (?P<plain> \b(?:pass|pin|phrase|seed|secret|token|words|clave|пин|фраза)
          | keys? | codes? | schlüssel ) )
    \b
""")
# These turn an everyday noun into a cue: "recovery code", "wifi key", "Zugangscode".
_QUALIFIERS = _words("""recovery backup seed wallet secret wifi fi wlan wpa wpa2 wep network router
    api access private license licence product activation encryption master security verification
    auth authentication bearer client unlock door gate alarm safe sim card bank 2fa totp otp ssh
    wiederherstellungs zugangs sicherheits netzwerk lizenz секретная кодовая парольная сид""")
_LABELS = _words("pass pin secret token seed key clave пин")
_OWNERS = _words("my our mein meine mon mi мой моя наш")
_INDEFINITE = _words("a an any each every no ein eine un une una")
_ACCOUNTS = _words("user username login")
_SETTING_VERBS = _words("changed set reset updated")
_GIVING_WORDS = _words("with using use try and app мой наш новый")

_SPACE = rf"[^\S\n]|{HIDDEN}"
_SPACES = rf"(?:(?:{_SPACE})*+\n?(?:{_SPACE})*+)"
_VERB = r"""(?: (?:(?:is|was|has\sbeen)\s)?(?:now\s)?(?:set|changed|reset)\sto
    | is | was | are | (?:will|should|would|must)\sbe | remains
    | ist | lautet | war | est | c['’]est | era | es | é | è | это | был ) (?![\w'’-])"""
_LINK = re.compile(rf"""(?x)
    (?: {_SPACES} \( [^()\n]{{1,30}}+ \)
      | {_SPACES} (?:for|to|of|on|at|in|from|i|we|you
                 |für|vo[mn]|zu[mr]|d[eu]|de[lrs]|pour|para|от|для|к)
        (?: (?:\s|{HIDDEN}){{1,9}}+ (?!(?:that|which|there|and|but|if|when|so|as)\b)
            (?:[^\s.,;:!?={BREAK}]|\.(?=\w)){{1,40}}+ ){{1,5}}?
      | \s (?:here|now|today|again|still) )??
    (?: (?P<verb> ,? {_SPACES} \b{_VERB} | ['’]s\b ) (?P<colon> (?:{_SPACE})*+ : )?
      | (?P<sign> ["”'’]? (?:{_SPACE})*+ (?: [:：]=? | =>? | -?->? (?=\s) | [–—→] ) ) )
""")
_TO = re.compile(rf"{_SPACES}to\b")
_END_OF_LABEL = re.compile(rf"(?:{_SPACE})*+(?=[\n{BREAK}])")
_CLAUSE_BORDER = re.compile(rf"[\n.,;:!?{BREAK}{HEADING}]")
_LETTERS = re.compile(r"[^\W_]++")
_END_OF_HEADING = re.compile(rf"""(?:[\s\d:*"'“”{HIDDEN}{GAP}]|\([^()]*+\)|for\b.*)*+""")
_LOOK_BACK = 40
_LONGEST_LABEL = 3
_LONG_ENDINGS = "phrase", "seed", "words", "codes", "keys", "фраза"

FUNCTION_WORDS = _words("""a an the my your his her its our their this that these those some any no
    each every all both either one i you he she it we they there what whatever which who whose how
    why where when while if unless until because since so as than and or but nor then though
    for to of in on at by with without from into over under about after before between through
    within against via like per up down out off is are was were be been being has have had do does
    did will
    would can cannot could should must may might not never too very more most less least much
    enough quite rather only twice once something nothing anything somewhere please
    isn't wasn't doesn't don't didn't won't can't it's that's
    der die das ein eine nicht zu sehr im auf für und oder aber mit von nur bei wird muss ist
    le la les un une pas trop très dans sur pour et ou mais avec de du des en à au
    el los una muy demasiado para por con y o pero que lo se del
    il non troppo e muito não um uma het een niet te
    не и или но в на для это слишком очень от к с""")
"""After a cue, such a word shows that the sentence goes on as prose."""

OPENERS = _words("the my our i we you it this one all no never der die das le la el")
"""The function words that may as well start a passphrase."""

DESCRIPTIONS = _words("""now still just also always often already again sometimes even ever
    stored saved kept sent hashed salted encrypted required needed used reused shown hidden known
    unknown written printed set reset changed checked verified compared generated created chosen
    entered typed asked given provided shared lost forgotten stolen leaked compromised expired
    protected locked accepted rejected displayed masked read passed made derived supposed meant
    guessed cracked considered loaded rotated revoked exposed copied converted combined limited
    transmitted logged cached updated removed included ignored optional mandatory necessary missing
    empty blank wrong incorrect invalid valid weak weaker strong stronger short shorter long longer
    easy easier hard harder difficult simple complex safe safer unsafe secure insecure good better
    bad worse important unique different case case-sensitive sensitive available visible going
    expires works arrives appears let lets allow allows protects offline online
    manager managers policy field prompt hint protection authentication
    falsch sicher unsicher abgelaufen ungültig erforderlich gespeichert jetzt
    obligatoire requis stocké faible invalide maintenant incorrecta obligatoria segura débil ahora
    неверный теперь""")
"""Words that say something about a secret. They are prose, but the secret may still follow."""


class Cue(NamedTuple):
    start: int
    end: int
    link: Literal["label", "verb", "none"]
    """A label ("Password:") is always followed by the secret. After the others prose may go on."""
    is_long: bool
    """Whether it announces a passphrase or a list."""

    @property
    def takes_any_word(self) -> bool:
        """Whether the secret runs on to the end of its clause, through function words too."""
        return self.link == "label" or (self.is_long and self.link == "verb")


def nouns_in(prose: str) -> Iterator[re.Match[str]]:
    """The nouns that may name a secret, from first to last, as matches in the lowered text."""
    lowered = prose.replace("İ", "i").lower()  # No other letter changes its length.
    done = 0
    for place in sorted(found.end() for hint in _HINTS for found in hint.finditer(lowered)):
        near = max(place - _BEFORE_HINT, done), place + _AFTER_HINT
        for noun in _NOUN.finditer(lowered, *near):
            if noun.start() > place + 1:
                break
            done = noun.end()
            yield noun


def is_heading(cell: str) -> bool:
    """True for a table's cell that only names a secret: "Password", "Wi-Fi key", "PIN (old)"."""
    if len(cell.strip(HIDDEN + " \n")) > 2 * _LOOK_BACK:
        return False
    for noun in nouns_in(cell):
        before = _LETTERS.findall(noun.string[: noun.start()].removesuffix("mot de "))
        names_secret = not noun["plain"] or _is_qualified(cell[noun.start() : noun.end()], before)
        is_alone = len(before) < _LONGEST_LABEL and _END_OF_HEADING.fullmatch(cell, noun.end())
        if names_secret and is_alone:
            return True
    return False


def cue_of(noun: re.Match[str], prose: str) -> Cue | None:
    """None if the noun announces no secret there."""
    text, (start, end) = noun.string, noun.span()
    written = prose[start:end]
    clause = _CLAUSE_BORDER.split(text[max(start - _LOOK_BACK, 0) : start])[-1]
    before = _LETTERS.findall(clause.removesuffix("mot de "))
    is_long = bool(noun["phrase"]) or noun[0].endswith(_LONG_ENDINGS)
    is_generic = not _INDEFINITE.isdisjoint(before[-2:]) or noun[0] == "passwords"
    link = _LINK.match(text, end)

    if noun["plain"] and not _is_qualified(written, before):
        # Only a label counts, as in "Token: x". "The token is" is mostly prose.
        is_label = noun[0] in _LABELS and (not before or noun[0] in ("pass", "pin"))
        if link and is_label and link[0].strip(HIDDEN + " ") in (":", "="):
            return Cue(start, link.end(), "verb", is_long)
        return None
    if link and (link["sign"] or link["colon"]):
        stands_alone = len(before) < _LONGEST_LABEL or bool(noun["phrase"])
        is_label = bool(link["colon"]) or (link[0][-1] in ":=" and stands_alone)
        return Cue(start, link.end(), "label" if is_label else "verb", is_long)
    if link is None and not _SETTING_VERBS.isdisjoint(before[-4:]):
        link = _TO.match(text, end)
    if is_generic:
        return None
    if link:
        return Cue(start, link.end(), "verb", is_long)
    return Cue(start, end, "none", is_long) if _needs_no_link(noun, written, before) else None


def _is_qualified(written: str, before: list[str]) -> bool:
    previous = before[-1] if before else ""
    is_owned = previous in _OWNERS and written.lower() in ("pin", "clave", "пин")
    return written == "PIN" or previous in _QUALIFIERS or is_owned


def _needs_no_link(noun: re.Match[str], written: str, before: list[str]) -> bool:
    """True for a heading, and for "PIN x", "recovery code x" or "with the password x"."""
    if _END_OF_LABEL.match(noun.string, noun.end()):
        return len(before) < _LONGEST_LABEL and FUNCTION_WORDS.isdisjoint({*before} - _OWNERS)
    if written in ("PIN", "pw") or {*before[-1:]} & {"recovery", "backup", "seed"}:
        return True
    giving = before[-2:] if before[-1:] == ["the"] else before[-1:]
    return bool(noun["word"] and (_GIVING_WORDS & {*giving} or _ACCOUNTS & {*before[-3:-1]}))
