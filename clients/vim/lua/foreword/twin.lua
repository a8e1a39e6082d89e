-- Foreword may also be set up as an ordinary LSP client. That runs a second server, which would
-- learn the same text again.

local M = {}

local function is_foreword(client)
  local provider = (client.server_capabilities or {}).executeCommandProvider
  return provider ~= nil and vim.list_contains(provider.commands, 'foreword.accepted')
end

function M.clients(buffer)
  return vim.tbl_filter(is_foreword, vim.lsp.get_clients({ bufnr = buffer }))
end

--- Switches learning off in each such client of the buffer.
function M.stop_learning(buffer)
  for _, client in ipairs(M.clients(buffer)) do
    if vim.tbl_get(client.settings, 'foreword', 'learning', 'enabled') ~= false then
      local off = { foreword = { learning = { enabled = false } } }
      client.settings = vim.tbl_deep_extend('force', client.settings, off)
      client.rpc.notify('workspace/didChangeConfiguration', { settings = client.settings })
    end
  end
end

--- Now, and whenever a client attaches to the buffer.
function M.watch(buffer)
  M.stop_learning(buffer)
  vim.api.nvim_create_autocmd('LspAttach', {
    buffer = buffer,
    callback = function()
      M.stop_learning(buffer)
    end,
  })
end

return M
