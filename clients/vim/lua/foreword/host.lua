-- Neovim's side of autoload/foreword/host.vim.
--
-- It uses the built-in client's RPC layer and attaches no buffer. Attaching would run the user's
-- LspAttach setup, which is meant for code, in every prose buffer.

local api = vim.api
local namespace = api.nvim_create_namespace('foreword')
local M = {}

local BOX = { style = 'minimal', border = 'none', focusable = false, noautocmd = true, zindex = 99 }

local rpc, box, box_buffer, ghost_buffer
local watchers = {}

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

function M.open_box(lines, row, column, width)
  if not (box_buffer and api.nvim_buf_is_loaded(box_buffer)) then
    box_buffer = api.nvim_create_buf(false, true)
    vim.bo[box_buffer].undolevels = -1
  end
  api.nvim_buf_set_lines(box_buffer, 0, -1, true, lines)
  local place = { relative = 'editor', row = row - 1, col = column - 1 }
  place.width, place.height = width, #lines
  if box and api.nvim_win_is_valid(box) then
    api.nvim_win_set_config(box, place)
  else
    box = api.nvim_open_win(box_buffer, false, vim.tbl_extend('error', place, BOX))
    vim.wo[box][0].winhighlight = 'NormalFloat:Pmenu,Search:None'
    vim.wo[box][0].wrap = false
  end
  return box
end

function M.close_box()
  if box and api.nvim_win_is_valid(box) then
    api.nvim_win_close(box, true)
  end
  box = nil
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
