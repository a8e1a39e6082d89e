"""The special tokens, and the characters that stand in for what is not prose."""

START, NUMBER, UNKNOWN = "<s>", "<num>", "<unk>"
LINE_BREAK = "↵"
"""Stands between two lines of a paragraph if the first was ended on purpose."""

# Masks are control characters, so that masked ASCII text stays one byte a character.
HIDDEN = "\x01"
"""Markup that the sentence reads straight through, such as emphasis."""
GAP = "\x02"
"""Something in the sentence that is not a word, such as inline code."""
BREAK = "\x03"
"""Ends the sentence: a list marker, a cell border, a block of code."""
HEADING = "\x04"
"""A BREAK which says that the rest of its line is a heading."""
