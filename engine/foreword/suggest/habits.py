"""Finds a short line that the writer repeats, such as a sign-off, from its first letters.

The blend cannot tell the start of a line from that of any sentence, where "Because" beats "Best".
"""

import itertools
from collections.abc import Iterator

import numpy as np

from foreword.profile.profile import Profile
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request
from foreword.text.tokens import LINE_BREAK, START, fold, is_word

FEWEST_LETTERS, FEWEST_USES, MOST_TOKENS = 2, 2, 6
FIRST_WORDS_TRIED, EARLY_WORDS, EARLY_WORDS_TRIED = 12, 3, 10
MARKS = frozenset(",.!?")


def habit_at(request: Request, lexicon: Lexicon, profile: Profile) -> str | None:
    """At the start of a line: the most repeated short line that begins with the prefix."""
    place, prefix = request.place, request.prefix
    opens_line = place.recent[-1:] == (START,) and not place.lead.strip()
    if not opens_line or request.supposed or len(prefix) < FEWEST_LETTERS:
        return None
    if not (found := profile.followers((START, START))):
        return None
    ids, weights, uses = found
    matching = np.isin(
        lexicon.ids_of_profile(profile).take(ids), lexicon.starting_with(fold(prefix))
    )
    places = np.flatnonzero(matching & (uses >= FEWEST_USES))
    firsts = ids.take(places.take(np.argsort(-weights.take(places))[:FIRST_WORDS_TRIED]))
    lines = (
        line for first in firsts.tolist() for line in _lines(profile, [START, profile.words[first]])
    )
    _, keys = max(lines, default=(0, None))
    return _written(lexicon, profile, keys[1:], prefix) if keys else None


def _lines(profile: Profile, keys: list[str], uses: int = 0) -> Iterator[tuple[int, list[str]]]:
    """Follows the trigrams from `keys` to the end of a line. Yields (uses, keys) for each path."""
    ids, _, counts = profile.followers((keys[-2], keys[-1])) or (np.zeros(0, int),) * 3
    if uses > 2 * counts.sum():
        yield uses, keys  # The sentence usually ends here.
    elif len(keys) <= MOST_TOKENS:
        # Its first words may also open other sentences, but a later one must be the usual follower.
        is_early = len(keys) <= EARLY_WORDS
        least = max(FEWEST_USES, uses / 2 if is_early else counts.sum() / 2)
        for at in np.argsort(-counts)[:EARLY_WORDS_TRIED].tolist():
            key, count = profile.words[ids[at]], int(counts[at])
            if count < least:
                break
            if key == LINE_BREAK:
                yield min(count, uses or count), keys
            elif key in MARKS or is_word(key):
                yield from _lines(profile, [*keys, key], min(count, uses or count))


def _written(lexicon: Lexicon, profile: Profile, keys: list[str], prefix: str) -> str:
    text = keys[0].capitalize() if prefix[0].isupper() else keys[0]
    for previous, key in itertools.pairwise(keys):
        forms = profile.forms(key, previous) or profile.forms(key)
        is_name = lexicon.capital_shares[lexicon.ids_of([key])] >= 0.5
        usual = max(forms, key=forms.__getitem__, default=key.capitalize() if is_name else key)
        text += key if key in MARKS else f" {usual}"
    return text
