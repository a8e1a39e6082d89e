"""The shape of the list, which decides how editors show and apply it."""

import re

import pytest
from lsprotocol import types

from tests.server.lsp.typed import complete, start, words, write

KIND = types.CompletionTriggerKind


@pytest.mark.slow
@pytest.mark.parametrize(
    ("profile", "encoding", "column"),
    [("visual-studio-code", "utf-16", 24), ("neovim", "utf-8", 27), ("emacs", "utf-32", 23)],
)
async def test_items_replace_the_prefix_in_the_servers_order(editor, profile, encoding, column):
    capabilities = await start(editor, profile)
    assert capabilities.position_encoding == encoding
    assert capabilities.text_document_sync.change == types.TextDocumentSyncKind.Incremental
    assert set(capabilities.completion_provider.trigger_characters) == set(" '’-")

    result = await complete(editor, write(editor, "🙂 The café is open, so wh", above="Hi\n\n"))

    assert result.is_incomplete
    assert len(result.items) == 6
    assert list(result.items) == sorted(result.items, key=lambda item: item.sort_text)
    for item in result.items:
        assert item.filter_text == "wh"
        assert item.text_edit.new_text == item.label
        assert str(item.text_edit.range) == f"2:{column}-2:{column + 2}"
        assert re.fullmatch(r"(\d+\.\d|<0\.1)% [\w-]+", item.detail)
        assert item.commit_characters is None


def after(character):
    return types.CompletionContext(trigger_kind=KIND.TriggerCharacter, trigger_character=character)


INVOKED = types.CompletionContext(trigger_kind=KIND.Invoked)
REFRESH = types.CompletionContext(trigger_kind=KIND.TriggerForIncompleteCompletions)
OPENS = [
    ("It depends very much ", None, True),
    ("We saw a ", None, True),
    ("We saw a ", INVOKED, True),
    ("We saw a ", after(" "), False),
    ("We saw a ", REFRESH, False),
    ("We would like ", after(" "), True),
    ("We would like ", REFRESH, True),
    ("We saw a g", REFRESH, True),
    ("They didn'", after("'"), True),
    ("They didn’", after("’"), True),
    ("She said '", after("'"), False),
    ("She called it 'a wonderful'", after("'"), False),
    ("We would like -", after("-"), False),
    ("We would like,", REFRESH, False),
    ("We would like\n", REFRESH, False),
    ("We would like  ", INVOKED, False),
    ("1. ", INVOKED, False),
]


async def test_the_list_opens_by_itself_only_where_it_is_welcome(editor):
    await start(editor, settings={"learning": {"enabled": False}})
    opens = [
        (keys, context, bool(await words(editor, write(editor, keys), context=context)))
        for keys, context, _ in OPENS
    ]
    assert opens == OPENS


async def test_a_closing_mark_takes_the_space_before_it_away(editor):
    await start(editor, settings={"punctuation": True, "maxSuggestions": 50})
    items = (await complete(editor, write(editor, "Thank you very much "))).items
    extra_edits = {item.label: item.additional_text_edits for item in items}
    [removal] = extra_edits[","]
    assert (str(removal.range), removal.new_text) == ("0:19-0:20", "")
    assert extra_edits["for"] is None


async def test_the_threshold_is_a_setting(editor):
    await start(editor, settings={"openThreshold": 0})
    assert await words(editor, write(editor, "We saw a "), context=after(" "))
