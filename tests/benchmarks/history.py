"""Earlier writing: how fast each format is learned, and in how much memory."""

import os
import subprocess
import sys
import textwrap
from html import escape
from typing import NamedTuple

from tests.benchmarks.drivers import FOREWORD, Library
from tests.benchmarks.report import duration, print_heading, print_table, print_targets, target
from tests.readers.samples import BEN, docx, mbox, message, odt

USUAL_WORDS = 100_000
MESSAGE_WORDS = 150
MAILBOX_MEGABYTES = 200, 2000
ADDRESS = "ann@example.org"

# A child of the benchmark would inherit its peak memory, so a small process starts the command.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Run(NamedTuple):
    words: int
    seconds: float
    """Of the processor, over the whole process."""
    megabytes: float


def measure(inputs):
    print_heading("Learning earlier writing, at the usual size and ten times that")
    runs = {
        (name, words): learn(inputs, _saved(inputs, suffix, make(inputs.prose(words))))
        for name, (suffix, make) in FORMATS.items()
        for words in (USUAL_WORDS, 10 * USUAL_WORDS)
    }
    runs["Text", 5_000_000] = learn(inputs, inputs.file(5_000_000))
    small, large = (learn(inputs, mixed_mailbox(inputs, size)) for size in MAILBOX_MEGABYTES)
    rows = [(name, run) for (name, _), run in runs.items()]
    rows += zip((f"{size:,} MB mbox" for size in MAILBOX_MEGABYTES), (small, large), strict=True)
    print_table(
        ("", "Words learned", "CPU time", "Peak MB"),
        [(n, f"{r.words:,}", duration(r.seconds), f"{r.megabytes:.0f}") for n, r in rows],
    )
    mail = runs["Mail", 10 * USUAL_WORDS]
    print_targets(
        target("Mail", mail.words / mail.seconds, "at least", 100_000, " words/s"),
        target("Five million words", runs["Text", 5_000_000].megabytes, "at most", 300, " MB"),
        target(
            "Memory, mailbox ten times as large", large.megabytes / small.megabytes, "at most", 1.1
        ),
    )


def learn(inputs, path):
    profile = inputs.profile()
    command = [sys.executable, "-c", _METER, FOREWORD, "profile", "learn", path, "--from", ADDRESS]
    environment = os.environ | {"FOREWORD_PROFILE": str(profile)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    seconds, kilobytes = map(float, done.stdout.split()[-2:])
    if path.suffix != ".txt":  # Other parts use the texts too.
        path.unlink()
    with Library(profile) as library:
        return Run(library.predictor.profile.stats().words_learned, seconds, kilobytes * 1024 / 1e6)


def replies(prose, subtype="plain"):
    """Each quotes the one before. Only the words that are not quoted count in the rate."""
    words, earlier, messages = prose.split(" "), "", []
    for at in range(0, len(words), MESSAGE_WORDS):
        own = textwrap.fill(" ".join(words[at : at + MESSAGE_WORDS]), 72, replace_whitespace=False)
        attribution = f"On Tue, 4 Mar 2025 at 09:15, {BEN} wrote:"
        body = f"{own}\n\n{attribution}\n{textwrap.indent(earlier, '> ')}"
        if subtype == "html":
            body = f"{_page(own)}{_page(attribution)}<blockquote>{_page(earlier)}</blockquote>"
        headers = {"Message-ID": f"<{at}@example.org>"}
        messages.append(message(body, headers=headers, subtype=subtype, cte="quoted-printable"))
        earlier = own
    return mbox(*messages)


def mixed_mailbox(inputs, megabytes):
    """The same replies, among more and more mail of other people, with attachments."""
    path = _saved(inputs, ".mbox", replies(inputs.prose(USUAL_WORDS)))
    received = message(inputs.prose(MESSAGE_WORDS), BEN)
    attached = message("See the picture.")
    attached.add_attachment(bytes(500_000), "image", "png", filename="a.png")
    more = mbox(*[received] * 200, attached)
    with path.open("ab") as file:
        file.writelines([more] * (megabytes * 1_000_000 // len(more)))
    return path


def _saved(inputs, suffix, content):
    path = inputs.new_path().with_suffix(suffix)
    path.write_bytes(content)
    return path


def _paragraphs(prose, pattern):
    return "".join(pattern.format(escape(each)) for each in prose.split("\n\n"))


def _page(prose):
    return _paragraphs(prose, '<p><span style="font-family: Calibri">{}</span></p>')


FORMATS = {
    "Mail": (".mbox", replies),
    "HTML mail": (".mbox", lambda prose: replies(prose, "html")),
    "Web page": (".html", lambda prose: _page(prose).encode()),
    "Word": (
        ".docx",
        lambda prose: docx(_paragraphs(prose, "<w:p><w:r><w:t>{}</w:t></w:r></w:p>")),
    ),
    "OpenDocument": (".odt", lambda prose: odt(_paragraphs(prose, "<text:p>{}</text:p>"))),
}
