"""Beside the real nvim-cmp, blink.cmp, LuaSnip and vim-vsnip.

No package source that CI can reach has them. So these tests are collected only if
FOREWORD_VIM_PLUGINS names a folder with a clone of each.
"""

# ruff: noqa: F811

import json
import os
from pathlib import Path

import pytest

from tests.clients.terminal import ROW
from tests.clients.vim import vim  # noqa: F401
from tests.processes import until

PLUGINS = os.environ.get("FOREWORD_VIM_PLUGINS")
__test__ = bool(PLUGINS)

only_neovim = pytest.mark.parametrize("vim", ["nvim"], indirect=True)

# Neither names Foreword. In both, Enter accepts, as many have it.
SETUPS = {
    "nvim-cmp": """
        local cmp = require('cmp')
        cmp.register_source('other',
          {complete = function(_, _, done) done({{label = 'xyzzy'}}) end})
        cmp.setup({
          sources = cmp.config.sources({{name = 'other'}}),
          mapping = cmp.mapping.preset.insert({
            ['<CR>'] = cmp.mapping.confirm({select = true}),
            ['<Tab>'] = cmp.mapping.confirm({select = true}),
            ['<C-l>'] = cmp.mapping.complete(),
          }),
        })
        function Listed()
          local entries = cmp.visible() and cmp.get_entries() or {}
          return vim.tbl_map(function(entry) return entry.completion_item.label end, entries)
        end
        function IsSelected() return cmp.get_selected_entry() ~= nil end
    """,
    "blink.cmp": """
        local blink = require('blink.cmp')
        package.loaded.other = {new = function() return {
          get_completions = function(_, _, done) done({items = {{label = 'xyzzy'}}}) end,
        } end}
        blink.setup({
          fuzzy = {implementation = 'lua'},
          keymap = {preset = 'enter', ['<Tab>'] = {'select_and_accept', 'fallback'},
                    ['<C-l>'] = {'show'}},
          sources = {default = {'buffer', 'path', 'other'},
                     providers = {other = {module = 'other'}}},
        })
        function Listed()
          local items = blink.is_menu_visible() and blink.get_items() or {}
          return vim.tbl_map(function(item) return item.label end, items)
        end
        function IsSelected() return blink.get_selected_item() ~= nil end
    """,
}


def install(vim, plugin):
    (vim.package.parent / plugin).symlink_to(Path(PLUGINS, plugin).resolve(strict=True))


@pytest.fixture(params=SETUPS)
def menu(request, vim):
    """Neovim, started with one of the completion plugins."""
    install(vim, request.param)
    setup = f"lua <<EOF\n{SETUPS[request.param]}\nEOF\n"
    vim.start(content="so she said some such stuff\n\n", vimrc=setup)
    vim.settle()
    return vim


def write(vim, keys):
    """Key by key, since both plugins react only to what they see typed."""
    for key in keys:
        vim.type(key)
        vim.eval("0")


def listed(vim):
    return vim.eval("luaeval('Listed()')") or []


def line(vim):
    return vim.eval("getline('.')")


def ours(vim):
    """What the server offers at the cursor."""
    vim.run("let g:ours = 0 | call foreword#items#list(0, {items -> extend(g:, {'ours': items})})")
    return [item["label"] for item in until(lambda: vim.eval("g:ours"))]


def shows_ours(vim):
    words = ours(vim)
    until(lambda: listed(vim), words)
    return words


@only_neovim
def test_our_order_holds_and_enter_ends_the_line(menu):
    write(menu, "GiI would like to s")
    words = shows_ours(menu)
    assert words != sorted(words)
    assert ROW.findall(menu.screen())
    assert not menu.eval("foreword#visible()")
    # The word that is taken now is the most recent and the nearest next time.
    for _ in range(4):
        menu.press("C-n")
        menu.eval("0")
    menu.press("Enter")
    until(lambda: line(menu), f"I would like to {words[3]}")
    menu.run("Foreword pause")
    write(menu, ". They wanted to s")
    assert shows_ours(menu)[0] != words[3]

    write(menu, "ee. I am looking forward ")
    assert shows_ours(menu)[0] == "to"
    assert not menu.eval("luaeval('IsSelected()')")
    menu.press("Enter")
    until(menu.text, lambda text: text.endswith("looking forward \n"))

    write(menu, "Thank you very mcuh")
    assert shows_ours(menu)[0] == "much"
    write(menu, " xyzz")
    until(lambda: listed(menu), ["xyzzy"])
    menu.press("Enter")
    until(lambda: line(menu), "Thank you very mcuh xyzzy")
    assert menu.messages() == []


@only_neovim
def test_chains_shortcuts_and_the_added_space(menu, cli):
    write(menu, "GiCafé 😀. Thank you very mu")
    sentence = "Café 😀. Thank you very"
    for _ in range(3):
        sentence += f" {shows_ours(menu)[0]}"
        menu.press("Tab")
        until(lambda: line(menu), sentence)
    assert " 0 keys saved" not in menu.run("Foreword status")

    address = "Quokka Mill ${1:Lane}\n  York"
    menu.run(f"Foreword set shortcuts {json.dumps({'myaddr': address})}")
    write(menu, ".\r\r  Write to myaddr")
    assert shows_ours(menu)[0].startswith("Quokka")
    menu.press("Tab")
    until(menu.text, lambda text: text.endswith(f"\n  Write to {address}"))

    menu.run("Foreword set autoSpace true")
    write(menu, "\r\rI don'")
    assert shows_ours(menu)[0] == "don't"
    menu.press("Tab")
    until(lambda: line(menu).lstrip(), "I don't ")
    second = shows_ours(menu)[0]
    menu.press("Tab")
    until(lambda: line(menu).lstrip(), f"I don't {second} ")
    shows_ours(menu)
    menu.press("Enter")
    until(menu.text, lambda text: f"I don't {second}\n" in text)
    menu.type("\x1c\x0e:wq\r")
    learned = until(lambda: cli("profile", "list", "--order", "1").stdout, lambda s: "don't" in s)
    assert "quokka" not in learned.lower()


@only_neovim
def test_asking_by_hand_ghost_text_and_code(menu):
    menu.run("Foreword set openThreshold 1")
    write(menu, "GiI am looking forward ")
    menu.settle()
    assert listed(menu) == []
    menu.press("C-l")
    until(lambda: listed(menu)[:1], ["to"])
    menu.escape()

    menu.run("Foreword set openThreshold")
    menu.run("Foreword display ghost")
    write(menu, "oThank you very mu")
    menu.shows("Thank you very much")
    assert listed(menu) == []
    menu.press("Tab")
    until(lambda: line(menu), lambda text: text.startswith("Thank you very much"))
    menu.escape()

    menu.run("Foreword display popup")
    menu.run("edit! code.py")
    write(menu, "ithank you very ")
    assert listed(menu) == []
    write(menu, "x")
    until(lambda: listed(menu), ["xyzzy"])


@pytest.mark.parametrize(
    ("vim", "plugin", "jump", "expand"),
    [
        *[
            (name, "vim-vsnip", "<Plug>(vsnip-jump-next)", "call vsnip#anonymous('[$1]($2) $0')")
            for name in ["vim", "nvim"]
        ],
        (
            "nvim",
            "LuaSnip",
            "<Plug>luasnip-jump-next",
            "lua require('luasnip').lsp_expand('[$1]($2) $0')",
        ),
    ],
    indirect=["vim"],
)
def test_in_a_snippet_tab_moves_on(vim, plugin, jump, expand):
    install(vim, plugin)
    vim.start(vimrc=f"imap <Tab> {jump}")
    vim.type("i")
    vim.run(expand)
    vim.offer("more inf")
    vim.press("Tab")
    until(lambda: vim.eval("col('.')"), 12)
    vim.type("url")
    assert vim.text() == "[more inf](url) "
