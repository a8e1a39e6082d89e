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
    source = 'foreword.cmp',
    opens = function(cmp)
      local config = cmp.get_config()
      return is_on(config.enabled) and config.completion.autocomplete ~= false and #config.sources > 0
    end,
    is_open = function(cmp)
      return cmp.core.view:visible() -- cmp.visible() waits for its sources.
    end,
    on_toggle = function(cmp, callback)
      cmp.event:on('menu_opened', callback)
      cmp.event:on('menu_closed', callback)
    end,
  },
  {
    name = 'blink.cmp',
    module = 'blink.cmp',
    source = 'foreword.blink',
    opens = function()
      local is_set_up = package.loaded['blink.cmp.completion'] ~= nil
      return is_set_up and vim.b.completion ~= false and is_on(require('blink.cmp.config').enabled)
    end,
    is_open = function(blink)
      return blink.is_visible()
    end,
    on_toggle = function(_, callback)
      local events = { 'BlinkCmpMenuOpen', 'BlinkCmpMenuClose' }
      vim.api.nvim_create_autocmd('User', { pattern = events, callback = callback })
    end,
  },
}

--- The first loaded rival that says yes. One whose interface has changed counts as `otherwise`.
local function find(question, otherwise)
  for _, rival in ipairs(RIVALS) do
    if package.loaded[rival.module] then
      local answered, answer = pcall(rival[question], package.loaded[rival.module])
      if (answered and answer) or (not answered and otherwise) then
        return rival
      end
    end
  end
end

function M.name()
  return (find('opens', true) or {}).name or ''
end

--- Adds our source to the rival that opens a list here. False if there is none that takes it.
function M.join()
  local rival = find('opens', true)
  return rival ~= nil and (pcall(function()
    require(rival.source).join()
  end))
end

--- Has each loaded rival say when its menu opens or closes.
function M.listen()
  for _, rival in ipairs(RIVALS) do
    if package.loaded[rival.module] and not rival.is_heard then
      rival.is_heard = true
      pcall(rival.on_toggle, package.loaded[rival.module], vim.schedule_wrap(function()
        vim.fn['foreword#suggest#rival_toggled']()
      end))
    end
  end
end

function M.has_menu_open()
  return find('is_open', false) ~= nil
end

return M
