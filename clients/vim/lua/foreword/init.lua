local M = {}

--- Adds to `g:foreword`. Optional, and it can be called again at any time.
function M.setup(settings)
  vim.fn['foreword#settings#update'](settings or {})
  if settings and settings.serverPath then
    vim.fn['foreword#program#choose']()
    vim.fn['foreword#stop']()
  end
  vim.fn['foreword#attach']()
end

return M
