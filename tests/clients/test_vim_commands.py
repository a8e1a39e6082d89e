"""The first start, the long jobs and the writer's own words, in real Vim and Neovim."""

# ruff: noqa: F811

import re

import pytest

from tests.clients.terminal import has_ended
from tests.clients.vim import vim  # noqa: F401
from tests.neural.tiny import write_model
from tests.processes import until


def finish(vim, command):
    """Runs a long job, and gives what the status says of it afterwards."""
    assert "You can go on writing" in vim.run(command)
    until(vim.screen, lambda screen: re.search("Foreword: (finished|failed)", screen))
    return "\n".join(re.findall("Job: (.*)", vim.run("Foreword status")))


def test_the_first_start_offers_the_larger_model_once(vim):
    vim.welcomed.unlink()
    vim.start()
    vim.type("i")
    vim.shows(":Foreword neural install")
    assert re.search(r":Foreword learn .*\n.*270 MB", vim.screen())
    assert vim.offer("Thank you very mu")[0] == "much"
    assert "270 MB" in vim.run("Foreword status")
    assert "270 MB" in vim.run("Foreword neural")
    vim.run("messages clear")

    [server] = vim.servers()
    write_model(vim.folder / "tiny model")
    assert "is ready" in finish(vim, r"Foreword neural install tiny\ model")
    vim.offer("ch for th")
    until(lambda: vim.run("Foreword status"), lambda status: "Neural model: in use" in status)
    assert vim.servers() == [server]

    vim.start("other.md")
    vim.settle()
    assert "Foreword" not in vim.screen()


def test_a_job_shows_its_progress_and_can_be_stopped(vim):
    vim.tap(
        """case "$*" in
        "language add de") echo "Building 40%" >&2; exec sleep 600;;
        "language add xx") printf 'Building\\nError: There is no xx.\\nTry de.\\n' >&2; exit 1;;
        esac"""
    )
    vim.start()
    vim.type(":Foreword language add de\r")
    vim.shows("adding a language... Building 40%")
    assert "Press ENTER" not in vim.screen()
    vim.type("iStill typing")
    assert vim.text() == "Still typing"
    assert "still busy" in vim.run("Foreword learn .")
    [job] = [each for each in vim.process.children(recursive=True) if each.name() == "sleep"]
    vim.run("Foreword cancel")
    until(job.is_running, False)
    assert finish(vim, "Foreword language add xx").splitlines() == [
        "failed while adding a language.",
        "Error: There is no xx.",
        "Try de.",
    ]


def test_earlier_writing_and_own_words(vim):
    (vim.home / "old mail").mkdir()
    (vim.home / "old mail" / "sent.mbox").write_text(
        "".join(
            f"From {who} Mon Jan  4 10:00:00 2021\nFrom: {who}\n\nWe rowed the violet {word}.\n\n"
            for who, word in [("me@example.org", "gondola"), ("you@example.org", "gorgonzola")]
        )
    )
    vim.start(content="McZorbly\n")
    assert vim.eval("getcompletion('Foreword learn ~/old', 'cmdline')")[0].endswith(r"old\ mail/")
    assert "finished" in finish(vim, r"Foreword learn ~/old\ mail/*.mbox --from me@example.org")
    assert "is added" in vim.run("Foreword add")
    vim.type("Sthe violet g")
    words = until(lambda: vim.offer("\x08g"), lambda words: words[0] == "gondola")
    assert "gorgonzola" not in words
    assert "McZorbly" in vim.offer(". Ask mcz")
    vim.run("Foreword remove McZorbly")
    vim.type("\x08z")
    vim.settle()
    assert "McZorbly" not in vim.words()
    assert "was not known" in vim.run("Foreword forget zzyzxq")

    vim.run("let g:foreword = {'learning': {'exclude': ['old mail/']}}")
    assert "Learned 0 new words" in finish(vim, r"Foreword learn ~/old\ mail")


def test_names_come_from_the_working_folder_and_from_other_buffers(vim, tmp_path):
    for folder, name in [(vim.folder, "Quillhaven"), (tmp_path / "next", "Zorblax")]:
        folder.mkdir(exist_ok=True)
        (folder / "chapter.md").write_text(f"They sailed to {name} at dawn.\n" * 10)
    (tmp_path / "far.md").write_text("They sailed to Xanthippolis at dawn.\n" * 10)
    vim.start(vimrc="set hidden\nlet g:foreword = {'learning': {'enabled': 0}}")

    def is_offered(name):
        vim.type(f"SWe went to {name[:4]}")
        vim.settle()
        words = vim.words()
        vim.escape()
        return name in words

    until(lambda: is_offered("Quillhaven"))
    vim.run(f"cd {tmp_path / 'next'}")
    until(lambda: is_offered("Zorblax"))
    vim.run(f"split {tmp_path / 'far.md'} | wincmd p")
    until(lambda: is_offered("Xanthippolis"))


@pytest.mark.parametrize("vim", ["nvim"], indirect=True)
def test_text_counts_once_beside_an_ordinary_lsp_client(vim, cli):
    vim.start(
        vimrc="lua vim.lsp.config('mine', {cmd = {'foreword', 'serve'}, filetypes = {'markdown'}, "
        "flags = {debounce_text_changes = 0}}); vim.lsp.enable('mine')"
    )
    until(lambda: vim.eval("luaeval('#vim.lsp.get_clients({bufnr = 0})')"))
    servers = vim.servers()
    assert len(servers) == 2
    assert vim.offer("iWe ro")  # The plugin's server has started.
    for key in "wed the violet gondola home.\r":
        vim.type(key)
        vim.eval("0")
    vim.type("\x1c\x0e:wq\r")
    until(lambda: all(map(has_ended, servers)))
    listed = cli("profile", "list", "--order", "1").stdout
    assert re.findall(r"\d+", next(line for line in listed.splitlines() if "gondola" in line)) == [
        "1"
    ]
