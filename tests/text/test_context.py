"""The context at a cursor, which ¦ marks. Without the mark, the cursor is at the end."""

import pytest

from foreword.text.context import context_at
from foreword.text.document import Document
from foreword.text.tokens import START


def context(marked, markup="markdown"):
    before, _, after = marked.partition("¦")
    return context_at(Document(before + after, markup), len(before))


@pytest.mark.parametrize(
    ("markup", "marked", "recent", "prefix"),
    [
        ("markdown", "", "<s>", ""),
        ("markdown", "\ufeff", "<s>", ""),
        ("markdown", "\ufeff# The ri", "<s> The", "ri"),
        ("markdown", "The tide is ", "<s> The tide is", ""),
        ("markdown", "It rose. ", "<s> It rose . <s>", ""),
        ("markdown", "It rose.  Th", "<s> It rose . <s>", "Th"),
        ("markdown", "Gone.\n\n", "<s>", ""),
        ("markdown", "Gone\r\n\r\nThe ti", "<s> The", "ti"),
        ("markdown", "Kind wishes,\n", "<s> Kind wishes , ↵", ""),
        ("markdown", "Dear Anna,\nTh", "<s> Dear Anna , ↵ <s>", "Th"),
        ("markdown", "When it rains,\nw", "<s> When it rains ,", "w"),
        ("markdown", "Liebe Lehrer*inn", "<s> Liebe", "Lehrer*inn"),
        ("markdown", "Note:in", "<s> Note :", "in"),
        ("markdown", 'את המנכ"ל', "<s> את", 'המנכ"ל'),
        ("markdown", "את ג׳יר", "<s> את", "ג׳יר"),
        ("markdown", "A `x`-li", "<s> A <unk> -", "li"),
        ("latex", "An $n$-dim", "<s> An <unk> -", "dim"),
        ("markdown", "Nuts, e.g. al", "<s> Nuts , e.g.", "al"),
        ("markdown", "Nuts, e.g", "<s> Nuts ,", "e.g"),
        ("markdown", "We won’", "<s> We", "won’"),
        ("markdown", "A well-", "<s> A", "well-"),
        ("markdown", "A 20-min", "<s> A <num> -", "min"),
        ("markdown", "The 3r", "<s> The", "3r"),
        ("markdown", "A cafe\u0301", "<s> A", "cafe\u0301"),
        ("markdown", "The ri¦ver bank", "<s> The", "ri"),
        ("markdown", "The ne¦[map](x)", "<s> The", "ne"),
        ("markdown", "She said (", "<s> She said (", ""),
        ("markdown", 'She said "', "<s> She said “", ""),
        ("markdown", "She said 'he", "<s> She said ‘", "he"),
        ("markdown", "Wait—", "<s> Wait —", ""),
        ("markdown", "Wait—“", "<s> Wait — “", ""),
        ("markdown", "Wait--th", "<s> Wait —", "th"),
        ("markdown", "Yes,bu", "<s> Yes ,", "bu"),
        ("markdown", "Done.Th", "<s> Done . <s>", "Th"),
        ("markdown", "Done.th", "<s> Done . <s>", "th"),
        ("markdown", "Note:th", "<s> Note :", "th"),
        ("markdown", "Tea and/o", "<s> Tea and /", "o"),
        ("markdown", "我们喜欢pot", "<s> <unk>", "pot"),
        ("markdown", "❤️ Lo", "<s> ❤", "Lo"),
        ("markdown", "a\ud800 b\u00a0c\fd ", "<s> <unk> b c d", ""),
        ("markdown", "A *very* **", "<s> A very", ""),
        ("markdown", "Run `make` ", "<s> Run <unk>", ""),
        ("markdown", "See [the ma", "<s> See the", "ma"),
        ("markdown", "See [it](https://a.example) fi", "<s> See it", "fi"),
        ("markdown", "Pay $5 or $6 fo", "<s> Pay $ <num> or $ <num>", "fo"),
        ("markdown", "An open `tick\n\nBut th", "<s> But", "th"),
        ("markdown", "- one\n- tw", "<s> one <s>", "tw"),
        ("markdown", "- one\n\n    more te", "<s> more", "te"),
        ("markdown", "> quoted\n> ", "<s> quoted", ""),
        ("markdown", "```\ncode\n```\n", "<s>", ""),
        ("latex", "It is \\emph{", "<s> It is", ""),
        ("latex", "Let $x$ be ", "<s> Let <unk> be", ""),
        ("latex", "\\item ", "<s>", ""),
        ("rst", ".. note::\n\n   Mind th", "<s> Mind", "th"),
        ("mail", "To: a@b.example\nSubject: Lunch on ", "<s> Lunch on", ""),
        ("gitcommit", "Fix the ¦\n# Comment", "<s> Fix the", ""),
    ],
)
def test_prose(markup, marked, recent, prefix):
    found = context(marked, markup)
    assert (" ".join(found.place.recent), found.prefix) == (recent, prefix)


SILENT = {
    "markdown": [
        *("```\n", "~~~sh\nec", "```py", "```\na\n\nb ¦\n```", "Text\n\n    co", "- a\n\n      co"),
        *(
            "Run `ma",
            "Run `make ",
            "Run `",
            "Run `a`",
            "A ``x ` y",
            "So $a + b",
            "$$\n",
            "$2x + y¦$",
        ),
        *("See http://a.example/pa", "See www.exa", "See a.example/pa", "See example.co", "[a](pa"),
        *("[a](<b> ", "[a]: pa", "---\nti", "+++\n\nti", "<di", '<a title="the ', "<!-- a\n\nno"),
        *("- ", "-", "*", "12. ", "- [ ] ", "> - ", "  ", "\t", "a\t", "a  ", "#", "Done.", "a,"),
        *("(a)", '"a"', "**a**", "[a](b)", "Key Tr0ub4d", "Key ab9!cd", "me@exa", "m¦e@a.example"),
        *("Plu¦mb7!x", "my_va", "/usr/lo", "12", "我们", "我们。", "a" * 60, "{{ page.ti"),
    ],
    "latex": [
        *("\\", "\\sec", "\\cite{kn", "\\cite[p. 3]{a, b", "\\begin{ite", "$", "\\[ a ", "% no"),
        *("\\begin{align*}\na\n\nb", "\\begin{verbatim}\n", "\\verb|a b", "\\href{ht", "\\ref{a}"),
    ],
    "rst": [".. ima", ".. code:: c\n\n   in", "So::\n\n  co", ":ref:`the ", "``a b", ">>> pri"],
    "mail": ["To: Ro", "From: a\nOrganization: The ", "Cc: a,\n Ro"],
    "gitcommit": ["A\n\n# Ple", "A\n# ------------ >8 ------------\n\nth", "Signed-off-by: Ro"],
    "plain": ["- ", "See https://a.example/pa", "```\nco"],
}


@pytest.mark.parametrize(
    ("markup", "marked"), [(markup, text) for markup, texts in SILENT.items() for text in texts]
)
def test_silent(markup, marked):
    assert context(marked, markup) is None


@pytest.mark.parametrize(
    ("markup", "marked", "heading"),
    [
        ("markdown", "## The ri", True),
        ("markdown", "## Title\nThe ri", False),
        ("markdown", "The ri¦\n=====\n", True),
        ("latex", "\\section{The \\emph{old} ri", True),
        ("latex", "\\paragraph{Title} The ri", False),
        ("rst", "The ri¦\n~~~~~~", True),
    ],
)
def test_heading(markup, marked, heading):
    assert context(marked, markup).place.heading is heading


@pytest.mark.parametrize(
    ("marked", "apostrophe"),
    [("It’s a ", "’"), ("It's.\n\nA ", "'"), ("A ¦\n\nIt’s", "’"), ("'A' `it's` ", None)],
)
def test_apostrophe(marked, apostrophe):
    assert context(marked).place.apostrophe == apostrophe


def test_surroundings():
    place = context("One `x` two.\n\nDear all,\r\n> we me¦et at noon.\n\n```\ncode\n```\nBye").place
    assert place.earlier == (START, "One", "<unk>", "two", ".")
    assert place.later == ("at", "noon", ".", START, "Bye")
    assert (place.line_before, place.lead, place.start) == ("Dear all,", "> we ", 30)


def test_objects_are_kept_while_typing():
    filler = "The ferry leaves at dawn and returns by dusk.\n\n" * 900
    document = Document(filler + "\n\n" + filler)
    offset, places = len(filler), []
    for letter in "we don't mind the well-known wait " * 20:
        places.append(context_at(document, offset).place)
        document.replace(offset, offset, letter)
        offset += 1
    assert len({id(place) for place in places}) == 6 * 20
    assert len({id(place.earlier) for place in places}) == 1
    assert len({id(place.later) for place in places}) == 1
    assert (len(places[0].earlier), len(places[0].later)) == (3000, 1000)


def test_a_giant_line_keeps_its_context():
    words = [f"{a}a{b}o" for a in "bcdfghjklm" for b in "bcdfghjklm"] * 12
    document = Document(" ".join(words))
    for index in range(10, len(words)):
        place = context_at(document, 5 * index).place
        assert list(place.recent[-10:]) == words[index - 10 : index]
        assert len(place.recent) < 300
