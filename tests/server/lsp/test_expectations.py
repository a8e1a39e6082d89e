"""The cases of expectations.toml, with the bundled model and default settings."""

import tomllib
from pathlib import Path

import pytest

from tests.server.lsp.typed import start, words, write

pytestmark = pytest.mark.slow

CASES = tomllib.loads(Path(__file__).with_name("expectations.toml").read_text(encoding="utf-8"))


def holds(offered, first=None, has=(), lacks=(), some=None):
    return (
        (first is None or offered[:1] == [first])
        and set(has) <= set(offered)
        and not set(lacks) & set(offered)
        and (some is None or some == bool(offered))
    )


async def check(editor, keys, above="", name="note.md", **expected):
    """The list, if it is not what was expected."""
    offered = await words(editor, write(editor, keys, above, name))
    return None if holds(offered, **expected) else offered


async def test_every_expectation_holds(editor):
    # One server for all, so no case may teach the next.
    await start(editor, settings={"learning": {"enabled": False}})
    results = {title: await check(editor, **case) for title, case in CASES.items()}
    assert {title: offered for title, offered in results.items() if offered is not None} == {}
