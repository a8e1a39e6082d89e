"""One profile serves all editors, also those that are already running."""

# ruff: noqa: F811

from tests.clients.vim import Vim
from tests.clients.vscode import vscode, vsix  # noqa: F401
from tests.processes import until


def test_a_phrase_typed_in_vim_is_offered_in_a_running_vscode(vscode, program, tmp_path):
    vscode.open("letter.md", "We saw the violet ")
    assert "quagmire" not in vscode.ask()
    with Vim("vim", program, tmp_path, vscode.env) as vim:
        vim.start()
        vim.offer("iThey crossed the violet quagmire at da")
        until(vscode.ask, lambda words: words[:1] == ["quagmire"])
