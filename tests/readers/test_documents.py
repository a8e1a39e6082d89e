"""Web pages, .docx and .odt give the text that their reader sees."""

import zipfile

import pytest

from foreword.errors import ForewordError
from foreword.readers.reader import Reader, prose_in
from foreword.text.tokens import tokenize
from tests.readers.samples import docx, message, odt, word_xml, words_in, zipped


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def test_a_word_document(tmp_path):
    box = f"<w:txbxContent><w:p>{run('Boxed.')}</w:p></w:txbxContent>"
    body = f"""
        <w:p><w:pPr><w:pStyle w:val="TOC1"/></w:pPr>{run("Contents")}</w:p>
        <w:p>{run("The com")}{run("mittee ", "<w:b/>")}
          <w:del><w:r><w:delText>never </w:delText></w:r></w:del>
          <w:moveFrom>{run("once ")}</w:moveFrom><w:ins w:author="Ann Lee">{run("often ")}</w:ins>
          {run("secretly ", "<w:vanish/>")}{run("met", '<w:vanish w:val="0"/>')}
          <mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>
          </mc:AlternateContent><w:r><w:instrText>HYPERLINK</w:instrText><w:tab/></w:r>
          {run("mid")}<w:r><w:noBreakHyphen/></w:r>{run("week")}</w:p>
        <w:tbl><w:tc><w:p>{run("Left")}</w:p></w:tc><w:tc><w:p>{run("Right")}</w:p></w:tc></w:tbl>
    """
    others = {name: f"<w:p>{run(name)}</w:p>" for name in ("footnotes", "comments", "header1")}
    assert words_in(tmp_path / "a.DOCX", docx(body, **others)) == (
        "The committee often met mid-week Left Right Boxed footnotes"
    )


def test_an_open_document(tmp_path):
    body = """
        <style:style style:name="T1"><style:text-properties text:display="none"/></style:style>
        <text:tracked-changes><text:deletion><text:p>Never</text:p></text:deletion>
        </text:tracked-changes><text:table-of-content><text:p>Contents</text:p>
        </text:table-of-content><text:h>Minutes</text:h>
        <text:p>The com<text:span>mittee</text:span><text:note><text:note-citation>i
        </text:note-citation><text:note-body><text:p>Noted.</text:p></text:note-body></text:note
        ><text:s text:c="999999999"/>met<office:annotation><text:p>Really?</text:p>
        </office:annotation><text:span text:style-name="T1"> secretly</text:span>.</text:p>
    """
    assert words_in(tmp_path / "a.odt", odt(body)) == "Minutes The committee met Noted"


def word_changes(author):
    mine, theirs = (f'<w:ins w:author="{name}">' for name in ("Ann Lee", "Ben Ode"))
    return docx(
        f"<w:p><w:pPr><w:rPr>{theirs}</w:ins></w:rPr></w:pPr>{run('We ')}{theirs}{run('duly ')}"
        f"</w:ins>{run('met ')}{mine}{run('often ')}</w:ins>{run('here')}</w:p>",
        author,
    )


def open_changes(author):
    changes = {
        "duly": ("insertion", "Ben Ode"),
        "met": ("format-change", "Ben Ode"),
        "often": ("insertion", "Ann Lee"),
        "never": ("deletion", "Ann Lee"),
    }
    regions = "".join(
        f'<text:changed-region text:id="{word}"><text:{kind}><office:change-info><creator>{name}'
        f"</creator></office:change-info></text:{kind}></text:changed-region>"
        for word, (kind, name) in changes.items()
    )
    *marked, deleted = (
        f'<text:change-start text:change-id="{word}"/>{word} '
        f'<text:change-end text:change-id="{word}"/>'
        for word in changes
    )
    text = f"<text:p>We {''.join(marked)}here</text:p><text:p>{deleted}</text:p>"
    return odt(f"<text:tracked-changes>{regions}</text:tracked-changes>{text}", author)


@pytest.mark.parametrize(("name", "made"), [("a.docx", word_changes), ("a.odt", open_changes)])
def test_only_the_authors_tracked_insertions_count(tmp_path, name, made):
    assert words_in(tmp_path / name, made("Ann Lee")) == "We met often here"
    assert tokenize(prose_in(tmp_path / name))[1:4] == ["We", "<unk>", "met"]
    for unknown in "", "<torn":
        assert words_in(tmp_path / name, made(unknown)) == "We met here"


def test_tracked_changes_and_comments_in_a_saved_page(tmp_path):
    page = """<p>We <span class=msoDel>never </span><span class=msoIns><ins cite="mailto:Ben">duly
    </ins></span>met <span style="text-decoration: line-through">not</span> <ins>here</ins><a
    class=msocomanchor>[BO]</a><span class="annotation_style_by_filter">[ANNOTATION: Why]</span>
    <div class=msocomtxt><p class=MsoCommentText>Really?</div>"""
    assert words_in(tmp_path / "a.html", page) == "We met here"


def test_a_page_from_libreoffice_gives_way_to_its_document(tmp_path):
    page = '<meta name="generator" content="LibreOffice 7.4"/><p>We never met'
    assert words_in(tmp_path / "a.html", page) == "We never met"
    (tmp_path / "a.odt").write_bytes(odt("<text:p>We met</text:p>"))
    assert words_in(tmp_path) == "We met"
    (tmp_path / "a.html").write_text("<p>Another")
    assert words_in(tmp_path) == "Another We met"


def tables(table, row, cell, paragraph):
    """One of passwords, another of birds, and a line below each."""
    for heading in "Password", "Bird":
        rows = ["Site", heading], ["Bank", "quokka" if heading == "Password" else "kite"]
        cells = ("".join(cell.format(paragraph.format(text)) for text in each) for each in rows)
        yield table.format("".join(map(row.format, cells))) + paragraph.format("Goodbye")


def tags(*names):
    return [f"<{name}>{{}}</{name}>" for name in names]


HTML_TABLES = "".join(tables(*tags("table", "tr", "td", "p")))
WITH_TABLES = {
    "a.html": HTML_TABLES,
    "a.eml": message(f"<table><tr><td>{HTML_TABLES}</table>", subtype="html"),
    "a.docx": docx("".join(tables(*tags("w:tbl", "w:tr", "w:tc"), f"<w:p>{run('{}')}</w:p>"))),
    "a.odt": odt(
        "".join(tables(*tags("table:table", "table:table-row", "table:table-cell", "text:p")))
    ),
}


@pytest.mark.parametrize("name", WITH_TABLES)
def test_a_table_of_passwords_is_left_out(tmp_path, name):
    words = words_in(tmp_path / name, WITH_TABLES[name])
    assert words == "Site Password Goodbye Site Bird Bank kite Goodbye"


PAGE = """<html><head>{}<title>Tab</title><style>p {{ font: calibri }}</style></head><body>
<nav>Home</nav><h1>Caf&eacute;</h1><p>It’s <b>op</b>en<sup>1</sup> <del>never</del><code>ls</code>
<script>var quill</script><![if !supportLists]>o<![endif]><pre>import os</pre><li>late
<li><a class=sdfootnotesym>1</a>today.<a id=body_ftn1>1</a>
<div style="mso-element:comment-list">Really?</div>"""


@pytest.mark.parametrize(
    ("head", "encoding", "given"),
    [
        ("", "utf-8", "utf-8"),
        ("", "utf-8-sig", "cp1252"),
        ("", "cp1252", "cp1252"),
        ("", "utf-16", "utf-16"),
        ("<meta charset=iso-8859-1>", "utf-8", "utf-8"),
        ('<meta content="text/html; charset=windows-1252">', "cp1252", "utf-8"),
    ],
)
def test_a_web_page(tmp_path, head, encoding, given):
    content = PAGE.format(head).encode(encoding)
    assert words_in(tmp_path / "a.htm", content, Reader(given)) == "Café It’s open late today"


def test_a_page_that_was_utf16_once(tmp_path):
    assert words_in(tmp_path / "a.html", "<meta charset=utf-16><p>Still here") == "Still here"


def test_deep_nesting_and_a_large_picture_do_not_end_a_page(tmp_path):
    page = f"<p>One</p>{'<font>' * 5000}Two <img src='{'A' * 11_000_000}'> Three"
    assert words_in(tmp_path / "a.html", page) == "One Two Three"


def test_endlessly_nested_quotations(tmp_path):
    assert words_in(tmp_path / "a.html", "<blockquote>so " * 20_000).count("so") == 20_000


GOOD = docx(f"<w:p>{run('Fine.')}</w:p>")
ENTITY = '<!DOCTYPE d [<!ENTITY e SYSTEM "a.txt">]>' + word_xml(f"<w:p>{run('&e;')}</w:p>")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.docx", b"", "damaged"),
        ("cut.docx", GOOD[:-30], "damaged"),
        ("broken.docx", zipped({"word/document.xml": "<a><b></a>"}), "damaged"),
        ("sheet.docx", zipped({"xl/workbook.xml": "<a/>"}), "not a .docx"),
        ("entity.docx", zipped({"word/document.xml": ENTITY}), "damaged"),
        ("bzip.odt", zipped({"content.xml": "<a/>"}, zipfile.ZIP_BZIP2), "damaged"),
        ("bomb.docx", docx(" " * 200_000), "unpacks to over the limit"),
        ("locked.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "encrypted"),
        ("locked.odt", zipped({"META-INF/manifest.xml": "<m:encryption-data/>"}), "encrypted"),
        ("long.html", b"<p>" * 40_000, "over the limit"),
        ("western.html", "<p>café".encode("cp1252"), "--encoding"),
        ("photo.html", b"GIF89a\0\0", "binary"),
        ("letter.rtf", rb"{\rtf1 Hello}", "Save documents as"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_document_is_named_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(ForewordError, match=f"{name}.*{cause}"):
        words_in(tmp_path / name, content, Reader(most_bytes=100_000))
