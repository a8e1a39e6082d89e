import pytest
from lsprotocol import types

from tests.server.lsp.typed import start, write

pytestmark = pytest.mark.slow

SIGN_OFF = "With warmest wishes from the whole harbour office\n"
AUTOMATIC = types.InlineCompletionContext(trigger_kind=types.InlineCompletionTriggerKind.Automatic)


async def ghost_items(editor, keys):
    params = types.InlineCompletionParams(**write(editor, keys), context=AUTOMATIC)
    return await editor.text_document_inline_completion_async(params)


async def test_a_repeated_sign_off_appears_whole(editor):
    assert (await start(editor)).inline_completion_provider
    for _ in range(6):
        name = write(editor, SIGN_OFF)["text_document"]
        editor.text_document_did_close(types.DidCloseTextDocumentParams(text_document=name))

    [item] = await ghost_items(editor, "With warmest wi")

    assert item.insert_text == "wishes from the whole harbour office"
    assert str(item.range) == "0:13-0:15"


def test_no_ghost_text_is_an_empty_list_and_never_null(client):
    for keys in ("```\nAs soon ", "We saw a ", "qqzx"):
        assert client.open().type(keys).ghost_items() == []
    closed = client.open("Call me as soon ")
    assert closed.ghost_items()
    closed.close()
    assert closed.ghost_items() == []
