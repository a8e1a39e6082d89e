"""Tells a line that was ended on purpose, as in a letter, from one that was only wrapped.

Only the line itself counts, because the predictor cannot see the next one. Prose that is written
one clause to a line has short lines too, so the line's first word must not be one that opens a
clause. The word lists are model-written.
"""

from collections.abc import Sequence

from foreword.text.tokens.casing import MINOR_WORDS

WIDEST_LINE = 50
_FEW_WORDS, _MOST_WORDS = 3, 6


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_GREETINGS = _words("""dear dearest hi hello hey greetings morning afternoon evening
    liebe lieber liebes hallo geehrte geehrter guten moin cher chère chers chères bonjour bonsoir
    salut madame monsieur hola querido querida estimado estimada ciao caro cara gentile buongiorno
    olá prezado prezada beste hoi geachte привет здравствуйте дорогой дорогая уважаемый
    уважаемая""")
_CLOSINGS = _words("""regards wishes sincerely faithfully truly yours cheers thanks best love warmly
    grüße grüßen grüsse grüssen gruß gruss cordialement amitiés salutations saludos atentamente
    saluti abraços cumprimentos groet groeten уважением""")
_CLAUSE_OPENERS = _words("""a an the this that these those it there i we you he she they
    if when whenever while where although though because since unless once after before and but or
    so yet then now here for in on at by to from of however therefore thus hence also instead still
    otherwise moreover furthermore meanwhile nevertheless besides first second third next last later
    finally similarly usually often sometimes currently previously typically additionally
    unfortunately fortunately alternatively
    der die das ein eine es ich wir er sie wenn als weil da obwohl und aber
    le la les un une il elle je nous si quand lorsque mais et el los las una cuando pero""")


def ends_on_purpose(runs: Sequence[str]) -> bool:
    """For the runs of a short line: "Best regards,", "Dear Anna" or "12 Mill Lane"."""
    first, last = runs[0].rstrip(",").lower(), runs[-1].removesuffix(",")
    if first in _CLAUSE_OPENERS or not (last[:1].isalnum() and last[-1].isalnum()):
        return False
    words = [run.rstrip(",").lower() for run in runs]
    if not (runs[0][0].isupper() or first[:1].isdigit()):
        return len(runs) <= 2 and (words[-1] in _CLOSINGS or first in _GREETINGS)
    if words[-1] in _CLOSINGS or (first in _GREETINGS and len(runs) <= _FEW_WORDS):
        return True
    if runs[-1].endswith(","):
        return len(runs) <= _MOST_WORDS or not _CLOSINGS.isdisjoint(words)
    capitalised = all(not run[0].islower() or run in MINOR_WORDS for run in runs)
    return last not in MINOR_WORDS and len(runs) <= (_MOST_WORDS if capitalised else _FEW_WORDS)


def is_greeting(runs: Sequence[str]) -> bool:
    """A sentence follows a greeting, whereas a name follows a sign-off such as "Liebe Grüße"."""
    words = [run.rstrip(",").lower() for run in runs]
    return not _GREETINGS.isdisjoint(words[:2]) and _CLOSINGS.isdisjoint(words)
