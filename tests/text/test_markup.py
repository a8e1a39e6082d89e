"""What each masker leaves as prose, as tokens. A bar stands for a sentence start, ? for a gap."""

from typing import get_args

import pytest

from foreword.text.markup import Markup, markup_of, prose_of
from foreword.text.tokens import START, UNKNOWN, tokenize

CASES = {
    "markdown": [
        ("---\ntitle: Hid\n\ntags: [a]\n---\nText", "Text"),
        ("---\n\nOnly a rule here", "Only a rule here"),
        ("# One\ntwo\n\nThree\n=====\nfour", "One | two | Three | four"),
        ("a *b* __c__ ~~d~~ e*f g_h", "a b c d ? ?"),
        ("> a\n> b\n>\n> c", "a b | c"),
        ("- a\n  b\n1. c\n   - [x] d", "a b | c | d"),
        ("| a | b |\n|---|:-:|\n|c|d|", "a | b | c | d"),
        ("a\n````\nx\n```\nx\n````\nb", "a | b"),
        ("- a\n  ~~~\n  x\n  ~~~\n- b", "a | b"),
        ("> ```\n> x\n\nb", "b"),
        ("a\n\n    x\n\n    x\nb\n    c", "a | b c"),
        ("- a\n\n    b\n\n        x\n\nc\n\n    x", "a | b | c"),
        ("a `x` b ``x ` x`` c", "a ? b ? c"),
        ("a ``b'' c\nd", "a “ b ” c d"),
        ("a b`c d\ne", "a ? d e"),
        ("a `x\n\nb `x\n- c", "a ? | b ? | c"),
        ("a $x + y$ b $5 or $6 c\n$$\nx\n$$", "a ? b $ <num> or $ <num> c ? ? ?"),
        ('[a b](x_(y) "x") ![c](x) [d][x] e[^1]\n\n[x]: x\n[^1]: f', "a b c d e | f"),
        ("a <https://x.example> https://x.example/$x b", "a ? ? b"),
        ('a <b class="x">b</b><br>c <!-- x --> d <code>x</code>', "a b | c d ?"),
        ("<!--\nx\n\nx -->\na\n<script>\nx\n\nx</script>", "a"),
        ("a&nbsp;b &amp; c \\[d\\] {{< x y >}} if a < b", "a b & c [ d ] ? if a < b"),
        ("a ==b c== == d x==x ^^e^^ ++x+x++ f ^x-1", "a b c = d ? e ? f"),
        ("[[x x|a b]] [[x#x]] ![[x|x]] c %%x%% d\n\n%%\nx\n\nx\n%%\ne", "a b ? ? c d | e"),
        ("> [!tip]- One\n> a\n\n- [/] b^[c]", "One | a | b | c"),
        (
            '!!! x "One"\n    a\n\n    === "Two"\n\n        b\n\n            x',
            "“ One ” | a | “ Two ” | b",
        ),
        ("???+ x\n\n\ta\n\nb\n:   c\n\n    d\n\n[^1]: e\n\n    f", "a | b | c | d | e | f"),
        ('--8<-- "x"\n*[x]: x\n/// x\na {--x--}{++b++} c{ x=x }\n///', "a b c"),
        ("import X from 'x'\nimport {x} from 'x'\n\nimport duties rose", "import duties rose"),
        ("export const x = {\n  x: x,\n\n  x,\n}\n\nexport it {x.x} {/* x */}", "export it ?"),
        ("<Tabs x={() => x > x}>\n  <Tab>\n\n    a\n\n  </Tab>\n</Tabs>", "a"),
        ('[x]: x\n  "x x"\na\n\n[x]: x\n"b" c', "a | “ b ” c"),
    ],
    "latex": [
        (
            r"Poincar\'e G\"{o}del Fran\c cois {\v S}koda na\"\i ve",
            "Poincaré Gödel François Škoda naïve",
        ),
        (r"Stra\ss e \O{}rsted \L{}\'od\'z \label{x}\it a", "Straße Ørsted Łódź a"),
        ("\\begin{frame}[x]{One}{Two}\n\\item<1->[a] b \\only<2>{c}", "One | Two | a | b c"),
        (
            r"\begin{proof}[a] \multicolumn{2}{x}{b} \parbox[x]{x}{c} \captionof{x}{d}",
            "a | b | c | d",
        ),
        ("a \\begin{IEEEeqnarray*}{x}\nx\n\\end{IEEEeqnarray*} b \\iffalse x\\fi", "a | b"),
        ("\\begin{tikzcd} x \\end{tikzcd} an $x$-fold", "an ? - fold"),
        ("\\documentclass[x]{x}\n\\begin{document}\na\n\\end{document}", "a"),
        ("\\section*{One}\\label{x} a \\emph{b \\textbf{c}} d", "One | a b c d"),
        ("a\\\nb", "a b"),
        ("a % x\n% x\nb 5\\% c", "a b <num> % c"),
        ("a~\\cite[x]{x,{x}} b $x\\$$ c \\[x\\] \\verb|x| d", "a ? b ? c ? ? d"),
        ("a\n\\begin{verbatim}\nx\n\nx\n\\end{verbatim}\nb", "a | b"),
        ("\\begin{itemize}\\item a \\item b\\end{itemize} c & d \\\\ e", "a | b | c | d | e"),
        ("``a'' \\href{x}{b} c\\footnote{d} e", "“ a ” b c | d | e"),
        ("a $x\n\nb \\foo{x\n\nc", "a ? | b ? | c"),
    ],
    "rst": [
        ("=====\nOne\n=====\na *b* ``x`` :func:`x` c", "One | a b ? ? c"),
        ("a `b c <https://x.example>`_ d [1]_ |x|", "a b c d ?"),
        ("a::\n\n    x\n\n    x\n\nb", "a : | b"),
        ("- a::\n\n    x\n\n  b", "a : | b"),
        (".. code-block:: x\n   :x: x\n\n   x\n\na\n\n.. x\n   x\n.. _x: x", "a"),
        (".. note:: a\n   :class: x\n\n   b\n\n:x: c", "a | b | c"),
        ("..  note:: a\n\n..\xa0figure:: x\n\n   b", "a | b"),
        ("a \\\nb", "a b"),
        (">>> x\nx\n\na", "a"),
        (
            ".. tabs::\n\n   .. tab:: One\n      :x: x\n\n      a\n\n   .. code-tab:: x\n\n      x",
            "One | a",
        ),
        (".. grid:: 2\n\n   .. Dropdown:: One\n\n      a", "One | a"),
    ],
    "typst": [
        (
            "= One <x>\na *b* _c_ `x` $x$ @x.\n- d\n+ e\n/ f: g",
            "One | a b c ? ? ? . | d | e | f : g",
        ),
        ('#import "x": x\n#set x(\n  x: "x)",\n\n)\n#let x = 1; a', "a"),
        ('a #emph[b] #link("x")[c] #x.x d#footnote[e] f', "a b c ? d | e | f"),
        ('#figure(\n  x("x"), // x\n  caption: [a [b] #x(x) c],\n) d', "? ? | a [ b ] ? c | ? d"),
        ("#show x: x => [a #x]\nb #x(x).x(x)[c] d", "a ? | b ? | c | d"),
        ("a // x\nb /* x /* x */\n\nx */ c https://x.example d", "a b | c ? d"),
        ("a\n\n```x\nx\n\n`x`\n```\n\nb~c \\# d", "a | b c # d"),
    ],
    "org": [
        ("#+title: One\n#+x: x\n* TODO [#A] Two [1/2] :x:x:\na", "One | Two | a"),
        ("* a\nDEADLINE: <x>\n:PROPERTIES:\n:x: x\n:END:\n:NOTES:\nb\n:END:", "a | b"),
        ("a *b* /c d/ _e_ +f+ =x x= ~x~ C++ and/or /x/x", "a b c d e f ? ? C++ and / or ?"),
        ("#+BEGIN_SRC x\nx\n\nx\n#+end_src\n#+begin_quote\na\n#+end_quote", "a"),
        ("#+begin_example\nx\n* a\n# x\n: x\nb", "a | b"),
        ("[[x][a b]] [[x x]] c[fn:1] d[fn::e] [cite:@x]\n\n[fn:1] f", "a b ? c d | e | ? | f"),
        ("- [ ] a :: b\n|c|d|\n|-+-|", "a | b | c | d"),
        ("a <2024-01-01 Mon> $x$ \\x {{{x(x)}}} src_x{x x} b", "a ? ? ? ? ? b"),
        ("\\begin{x}\nx\n\\end{x}\na = b, ~5 c", "a = b , ~ <num> c"),
        ("a ~/x b", "a ? b"),
    ],
    "asciidoc": [
        ("= One\n:x: x \\\n x\n\n[[x]]\n== Two\n.Three\na", "One | Two | Three | a"),
        ("Title\n-----\na\n\n----\nx\n\nx\n----\nb", "Title | a | b"),
        ("[source,x]\n.a\nx\nx\n\n x\nx\n\n////\nx\n////\nb\n// x\nc", "a | b c"),
        ("[NOTE]\n====\na\n====\nTIP: b\n\n** c\n  d\n+\n. e\n\nf:: g", "a | b | c d | e | f | g"),
        ('a *b* _c_ [.x]#d# `x` +x x+ {x} kbd:[x x] "`e`"', "a b c d ? ? ? ? “ e ”"),
        ("https://x.example[a b^] <<x,c>> <<x>> do.footnote:[e] link:x[]", "a b c ? do . | e | ?"),
        ("image::x.png[x]\ninclude::x[]\n|===\n|a |b\n2+|c\n|===", "a | b | c"),
    ],
    "html": [
        ("<!DOCTYPE x>\n<title>One</title><h1 x=x>Two</h1>\n<p>a\nb</p>c", "One | Two | a b | c"),
        ('a <a x="x > x"\n  x>b</a> <B>c</B>d<br/>e <code>x</code> f', "a b cd | e ? f"),
        ("a <span class=msoDel><del\ncite=x>x <b>x</b></del></span> b", "a b"),
        ("<script>\nx<x\n\nx</script><style>x</STYLE >a <!-- x\n\nx --> b", "a | b"),
        ("caf&eacute; a&nbsp;b &lt; c < d {{ x }} <?php x ?> <svg/> e", "café a b < c < d ? ? | e"),
    ],
    "plain": [
        ("a\n- b\n- c\n\n> d\n> e", "a | b | c | d e"),
        ("One\n~~~~\na `x` ` b $ c [d]\n    e", "One | a ? ` b $ c [ d ] e"),
    ],
    "mail": [
        ("From: x\nX-Y: x\n x\nSubject: Re: a\n b\nFoo: x\n\nNote: c", "a b | Note : c"),
        ("a\n> b\n>> c\n\n> To: x\n-- \nd", "a b c | d"),
        (
            "To: x\n\nDate: a\nTo: b\nSubject: c\nX-ray: d",
            "Date : a To : b ↵ Subject : c ↵ X-ray : d",
        ),
        ("a\n--- Forwarded message ---\n\nDate: x\nFoo: x\nSubject: b\n\nc", "a | b | c"),
        ("a\n\nFrom: x <x@x.example>\nDate: x\n\nb", "a | b"),
    ],
    "gitcommit": [
        ("Fixes: a\n\nNote: b\n\nFixes: x\n x\nFoo: x\n\nSee-also: x", "Fixes : a | Note : b"),
        ("# x\nNet-core: a\n\nBREAKING-CHANGE: b", "Net-core : a | BREAKING-CHANGE : b"),
        ("a `x`\n\nb\n# x\nc\n\nCo-authored-by: x", "a ? | b | c"),
        ("a\n# ------------------------ >8 ------------------------\n\nx", "a"),
        ("a\n\ndiff --git x x\n+x\n\nx", "a"),
    ],
}


def prose(text, markup):
    masked = prose_of(text, markup)
    assert len(masked) == len(text)
    return " ".join(tokenize(masked)[1:]).replace(START, "|").replace(UNKNOWN, "?")


@pytest.mark.parametrize(
    ("markup", "text", "expected"), [(markup, *case) for markup in CASES for case in CASES[markup]]
)
def test_prose(markup, text, expected):
    assert prose(text, markup) == expected
    assert prose("\ufeff" + text.replace("\n", "\r\n"), markup) == expected


@pytest.mark.parametrize(
    ("markup", "construct"),
    [("markdown", "`x y z`"), ("markdown", "$x + y$"), ("latex", "\\cite{x, {y z}, x}")],
)
def test_constructs_survive_the_cuts_in_a_long_line(markup, construct):
    for shift in range(1, 12):
        text = "a" * shift + f" b {construct}" * 400
        assert set(prose(text, markup).split()[1:]) == {"b", "?"}


@pytest.mark.parametrize("markup", get_args(Markup))
def test_long_runs_keep_their_length_and_give_no_word(markup):
    for unit in "a`[($*_\\.<{- ":
        assert "aa" not in prose(unit * 30_000, markup)


@pytest.mark.parametrize(
    ("name", "language_id", "markup"),
    [
        ("file:///a%20b/Notes.MD", "", "markdown"),
        ("C:\\a.md\\paper.tex", "plaintext", "latex"),
        ("untitled:Untitled-1", "restructuredtext", "rst"),
        ("a.txt", "markdown.pandoc", "markdown"),
        ("/a/.git/COMMIT_EDITMSG", "", "gitcommit"),
        ("/tmp/mutt-host-1000-1", "", "mail"),
        ("a.typ", "", "typst"),
        ("file:///a/todo.org", "", "org"),
        ("https://example.org", "", "plain"),
        ("a", "asciidoc", "asciidoc"),
        ("index.HTM", "", "html"),
        ("notes", "text", "plain"),
    ],
)
def test_markup_of(name, language_id, markup):
    assert markup_of(name, language_id) == markup
