"""The search for slips, against trying every single edit."""

from hypothesis import given
from hypothesis import strategies as st

from foreword.model.bundled import open_model
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.spelling.typo_search import TypoSearch

# The English model has no word in these letters, so the writer's own are all that can be found.
LETTERS = "ბგდ"
WORDS = st.text(LETTERS, min_size=3, max_size=7)


def one_edit_from(typed):
    for at in range(len(typed)):
        head, tail = typed[:at], typed[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[0] + tail[2:]
        for letter in LETTERS:
            yield from (head + letter + tail, head + letter + tail[1:])


@given(st.lists(st.tuples(st.lists(WORDS, max_size=12), WORDS), min_size=1, max_size=4))
def test_every_beginning_one_slip_away_is_found_as_the_lexicon_grows(rounds):
    lexicon, known = Lexicon(open_model("")), []
    slips = TypoSearch(lexicon)
    for new, typed in rounds:
        lexicon.ids_of(new)
        known += new
        edits = set(one_edit_from(typed)) - {typed}
        expected = {edit for edit in edits if any(word.startswith(edit) for word in known)}
        assert slips.meant_by(typed).keys() == expected
