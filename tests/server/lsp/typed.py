"""Steps for pytest-lsp's client, which speaks in lsprotocol's types."""

from itertools import count

from lsprotocol import types
from pytest_lsp import client_capabilities

from tests.server.lsp.client import position

_documents = count()


async def start(editor, profile="visual-studio-code", settings=None):
    """Initializes with a real editor's capabilities, and returns the server's."""
    params = types.InitializeParams(
        capabilities=client_capabilities(profile), initialization_options=settings
    )
    capabilities = (await editor.initialize_session(params)).capabilities
    editor.encoding = capabilities.position_encoding
    return capabilities


def write(editor, keys, above="", name="note.md"):
    """Opens a document and types into it. Returns its name and the cursor, as request params."""
    uri, text = f"file:///writing/{next(_documents)}/{name}", above
    item = types.TextDocumentItem(uri=uri, language_id="", version=0, text=text)
    editor.text_document_did_open(types.DidOpenTextDocumentParams(text_document=item))

    def cursor():
        return types.Position(**position(text, len(text), editor.encoding))

    for version, key in enumerate(keys, start=1):
        span = types.Range(start=cursor(), end=cursor())
        editor.text_document_did_change(
            types.DidChangeTextDocumentParams(
                text_document=types.VersionedTextDocumentIdentifier(uri=uri, version=version),
                content_changes=[types.TextDocumentContentChangePartial(range=span, text=key)],
            )
        )
        text += key
    return {"text_document": types.TextDocumentIdentifier(uri=uri), "position": cursor()}


async def complete(editor, place, **more):
    return await editor.text_document_completion_async(types.CompletionParams(**place, **more))


async def words(editor, place, **more):
    return [item.label for item in (await complete(editor, place, **more)).items]
