-- The Lua plugins of autoload/foreword/rival.vim. None is loaded just to be asked.

local M = {}

local function is_on(option)
  if type(option) == 'function' then
    return option() ~= false
  end
  return option ~= false
end

local RIVALS = {
  {
    name = 'nvim-cmp',
    module = 'cmp',
    opens = function(cmp)
      local config = cmp.get_config()
      return is_on(config.enabled) and config.completion.autocomplete ~= false
    end,
    is_open = function(cmp)
      return cmp.core.view:visible() -- cmp.visible() waits for its sources.
    end,
  },
  {
    name = 'blink.cmp',
    module = 'blink.cmp',
    opens = function()
      return vim.b.completion ~= false and is_on(require('blink.cmp.config').enabled)
    end,
    is_open = function(blink)
      return blink.is_visible()
    end,
  },
}

--- The first loaded rival that says yes. One whose interface has changed counts as `otherwise`.
local function find(question, otherwise)
  for _, rival in ipairs(RIVALS) do
    if package.loaded[rival.module] then
      local answered, answer = pcall(rival[question], package.loaded[rival.module])
      if (answered and answer) or (not answered and otherwise) then
        return rival.name
      end
    end
  end
end

function M.name()
  return find('opens', true) or ''
end

function M.has_menu_open()
  return find('is_open', false) ~= nil
end

return M
