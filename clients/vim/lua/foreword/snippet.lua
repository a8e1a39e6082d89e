-- The Lua plugins of autoload/foreword/keys/snippet.vim.

local M = {}

function M.can_jump()
  local luasnip, snippy = package.loaded.luasnip, package.loaded.snippy
  return vim.snippet.active({ direction = 1 })
    or (luasnip ~= nil and luasnip.locally_jumpable(1) == true)
    or (snippy ~= nil and snippy.can_jump(1) == true)
    or (_G.MiniSnippets ~= nil and _G.MiniSnippets.session.get() ~= nil)
end

return M
