"""Upper case as Turkish and Greek write it, where `str.upper` does not."""

import re
import unicodedata

_TURKISH_LETTER = re.compile("[ıİğĞ]")
_GREEK_STRESS = re.compile("(?<=[Α-Ω])(\u0308?)[\u0300\u0301\u0313\u0314\u0342]++")
# The stress mark showed that the two vowels are spoken apart. In capitals, two dots do.
_GREEK_VOWELS_APART = re.compile("([ΑΕΟ])\u0301([ΙΥ])(?!\u0308)")


def has_turkish_letters(text: str) -> bool:
    return _TURKISH_LETTER.search(text) is not None


def capitalised(form: str, turkish: bool) -> str:
    """Leaves "iPhone" alone."""
    if not form.islower():
        return form
    return ("İ" if turkish and form[0] == "i" else form[0].title()) + form[1:]


def in_capitals(form: str, turkish: bool) -> str:
    letters = unicodedata.normalize("NFD", (form.replace("i", "İ") if turkish else form).upper())
    letters = _GREEK_STRESS.sub(r"\1", _GREEK_VOWELS_APART.sub("\\1\\2\u0308", letters))
    return unicodedata.normalize("NFC", letters)
