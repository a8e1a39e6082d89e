-- The source for blink.cmp.

local blink = require('blink.cmp')
local config = require('blink.cmp.config')
local shared = require('foreword.source')
local M = {}

-- More than blink.cmp gives for a recent or nearby word, so that the server's order holds.
local SCORE_PER_RANK = 20

local joined_filetypes = {}
local by_hand = false

function M.new()
  return setmetatable({}, { __index = M })
end

M.enabled = shared.is_available

function M.get_trigger_characters()
  return shared.TRIGGERS
end

function M.get_completions(_, context, callback)
  local keyword = context.get_keyword()
  shared.complete(by_hand, nil, function(items)
    for rank, item in ipairs(items) do
      -- It matches what is typed, and mostly the next letter too, so the menu does not flicker.
      item.filterText = keyword .. item.label
      item.score_offset = (#items - rank + 1) * SCORE_PER_RANK
    end
    callback({ items = items, is_incomplete_forward = true, is_incomplete_backward = true })
  end)
end

function M.execute(_, _, item, callback, insert)
  insert()
  shared.accepted(item)
  callback()
  blink.show({ providers = { shared.NAME } })
end

--- The sources that show only if ours has nothing. After a space, the others list all they have.
local function fallbacks(context, sources)
  -- The context that a source gets no longer says this.
  by_hand = context.trigger.kind == 'manual' and #context.providers > 1
  if not vim.list_contains(shared.TRIGGERS, context.trigger.character) then
    return { 'buffer' }
  end
  return vim.tbl_filter(function(name)
    return name ~= shared.NAME
  end, sources)
end

--- Puts a function round one of blink.cmp's options, which it has only for all sources at once.
local function adjust(section, name, change)
  local option = section[name]
  section[name] = function(...)
    if type(option) == 'function' then
      return change(option(...))
    end
    return change(option)
  end
end

local function set_up()
  if config.sources.providers[shared.NAME] == nil then
    blink.add_source_provider(shared.NAME, { module = 'foreword.blink', fallbacks = fallbacks })
  end
  adjust(config.completion.trigger, 'show_on_blocked_trigger_characters', function(blocked)
    return vim.tbl_filter(function(character)
      return character ~= ' ' or not shared.is_available()
    end, blocked)
  end)
  adjust(config.completion.list.selection, 'preselect', function(preselect)
    local first = blink.get_items()[1]
    return preselect and not (first and first.source_id == shared.NAME)
  end)
end

function M.join()
  if next(joined_filetypes) == nil then
    set_up()
  end
  local filetype = vim.bo.filetype:match('^[^.]*')
  if not joined_filetypes[filetype] then
    joined_filetypes[filetype] = true
    blink.add_filetype_source(filetype, shared.NAME)
  end
end

return M
