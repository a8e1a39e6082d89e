-- Neovim's side of autoload/foreword/host.vim.
--
-- It uses the built-in client's RPC layer and attaches no buffer. Attaching would run the user's
-- LspAttach setup, which is meant for code, in every prose buffer.

local api = vim.api
local namespace = api.nvim_create_namespace('foreword')
local M = {}

local BOX = { style = 'minimal', border = 'none', focusable = false, noautocmd = true }

local rpc, ghost_buffer
local watchers, boxes, box_buffers = {}, {}, {}

local function tell_server(event, ...)
  vim.fn['foreword#server#' .. event](...)
end

function M.start(command, run)
  local started, client = pcall(vim.lsp.rpc.start, command, {
    notification = function(method, params)
      vim.schedule(function()
        tell_server('notified', method, params)
      end)
    end,
    on_exit = vim.schedule_wrap(function()
      tell_server('exited', run)
    end),
  })
  rpc = started and client or nil
  return started
end

function M.notify(method, params)
  rpc.notify(method, params)
end

function M.request(method, params, id)
  rpc.request(method, params, function(failure, result)
    local reply = failure and { error = { message = failure.message } }
    tell_server('replied', id, reply or { result = result or vim.NIL })
  end)
end

function M.stop()
  rpc.notify('exit')
end

function M.watch(buffer)
  local watcher = {}
  watchers[buffer] = watcher
  api.nvim_buf_attach(buffer, false, {
    on_lines = function(_, _, _, first, last, new_last)
      if watchers[buffer] ~= watcher then
        return true
      end
      vim.fn['foreword#document#changed'](buffer, first, last, new_last - last)
    end,
    on_detach = function()
      if watchers[buffer] == watcher then
        vim.fn['foreword#document#close'](buffer)
      end
    end,
  })
end

function M.unwatch(buffer)
  watchers[buffer] = nil
end

function M.open_box(name, lines, row, column, width)
  if not (box_buffers[name] and api.nvim_buf_is_loaded(box_buffers[name])) then
    box_buffers[name] = api.nvim_create_buf(false, true)
    vim.bo[box_buffers[name]].undolevels = -1
  end
  api.nvim_buf_set_lines(box_buffers[name], 0, -1, true, lines)
  local place = { relative = 'editor', row = row - 1, col = column - 1 }
  place.width, place.height, place.zindex = width, #lines, name == 'list' and 99 or 49
  if vim.list_contains(api.nvim_tabpage_list_wins(0), boxes[name]) then
    api.nvim_win_set_config(boxes[name], place)
  else
    M.close_box(name)
    local box = api.nvim_open_win(box_buffers[name], false, vim.tbl_extend('error', place, BOX))
    vim.wo[box][0].winhighlight = 'NormalFloat:Pmenu,Search:None'
    vim.wo[box][0].wrap = false
    boxes[name] = box
  end
  return boxes[name]
end

function M.close_box(name)
  if boxes[name] and api.nvim_win_is_valid(boxes[name]) then
    api.nvim_win_close(boxes[name], true)
  end
  boxes[name] = nil
end

function M.show_ghost(text)
  ghost_buffer = api.nvim_get_current_buf()
  local row, column = unpack(api.nvim_win_get_cursor(0))
  api.nvim_buf_set_extmark(ghost_buffer, namespace, row - 1, column, {
    id = 1,
    virt_text = { { text, 'ForewordGhost' } },
    virt_text_pos = 'inline',
    hl_mode = 'combine',
  })
end

function M.hide_ghost()
  if ghost_buffer and api.nvim_buf_is_valid(ghost_buffer) then
    api.nvim_buf_del_extmark(ghost_buffer, namespace, 1)
  end
  ghost_buffer = nil
end

return M
