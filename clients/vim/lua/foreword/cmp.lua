-- The source for nvim-cmp.

local cmp = require('cmp')
local shared = require('foreword.source')
local M, source = {}, {}

local function is_ours(entry)
  return entry ~= nil and entry.source.name == shared.NAME
end

--- Ours come first, in the server's order. nvim-cmp would lift recent and nearby words.
local function compare(one, other)
  if is_ours(one) and is_ours(other) then
    return one.completion_item.sortText < other.completion_item.sortText
  elseif is_ours(one) or is_ours(other) then
    return is_ours(one)
  end
end

--- Enter is commonly mapped to take the first entry, chosen or not. In prose it ends a line.
local function close_for_enter()
  if cmp.visible() and is_ours(cmp.get_entries()[1]) and not cmp.get_active_entry() then
    cmp.close()
  end
  return 0
end

source.is_available = shared.is_available

function source.get_trigger_characters()
  return shared.TRIGGERS
end

--- Only the server knows where a word begins, so it is asked at every key.
function source.get_keyword_pattern()
  return [[\S\+]]
end

function source.get_position_encoding_kind()
  return 'utf-8'
end

function source.complete(_, request, callback)
  vim.fn['foreword#keys#borrow']('cmp', { ['<CR>'] = close_for_enter })
  local by_hand = request.context:get_reason() == cmp.ContextReason.Manual
  local typed = request.context.cursor_before_line:sub(request.offset)
  shared.complete(by_hand, request.offset - 1, function(items)
    for _, item in ipairs(items) do
      item.filterText = typed
    end
    callback({ items = items, isIncomplete = true })
  end)
end

function source.execute(_, item, callback)
  shared.accepted(item)
  callback()
end

cmp.register_source(shared.NAME, source)
cmp.event:on('confirm_done', function(event)
  if is_ours(event.entry) then
    -- Scheduled, because nvim-cmp resets its sources right after this event.
    vim.schedule(function()
      cmp.complete({ reason = cmp.ContextReason.Auto })
    end)
  end
end)

--- Adds to the lists in force. `cmp.setup.buffer()` would replace the user's own buffer settings.
function M.join()
  local config = cmp.get_config()
  local function is_this(listed)
    return listed.name == shared.NAME
  end
  if not vim.iter(config.sources):any(is_this) then
    -- In a group of its own it would hide all other sources.
    local group = config.sources[1].group_index
    table.insert(config.sources, 1, { name = shared.NAME, group_index = group, option = {} })
  end
  if not vim.list_contains(config.sorting.comparators, compare) then
    table.insert(config.sorting.comparators, 1, compare)
  end
end

return M
