-- What the sources for nvim-cmp and blink.cmp share.

local M = { NAME = 'foreword', TRIGGERS = { ' ', "'", '’', '-' } }

function M.is_available()
  return vim.fn['foreword#rival#wants_our_words']() == 1
end

--- Gives the callback LSP items, in order, whose columns count bytes. Each replaces the text from
--- column `from` at the latest, and has the plugin's own item as its `data`.
function M.complete(by_hand, from, callback)
  if vim.fn['foreword#items#prepare']() == 0 then
    return callback({})
  end
  local line, row, column = vim.api.nvim_get_current_line(), unpack(vim.api.nvim_win_get_cursor(0))
  vim.fn['foreword#items#list'](by_hand, function(items)
    for rank, item in ipairs(items) do
      local start = math.min(from or column, column - #item.typed)
      items[rank] = {
        label = item.label,
        labelDetails = { description = item.detail },
        kind = vim.lsp.protocol.CompletionItemKind.Text,
        sortText = ('%03d'):format(rank),
        insertTextFormat = vim.lsp.protocol.InsertTextFormat.PlainText,
        textEdit = {
          newText = line:sub(start + 1, column - #item.typed) .. item.text,
          range = {
            start = { line = row - 1, character = start },
            ['end'] = { line = row - 1, character = column },
          },
        },
        data = item,
      }
    end
    callback(items)
  end)
end

function M.accepted(item)
  vim.fn['foreword#items#accepted'](item.data)
end

return M
