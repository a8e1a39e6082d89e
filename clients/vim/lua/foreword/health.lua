local M = {}

local DOCTOR_MS = 60000

function M.check()
  vim.health.start('Server')
  local program = vim.fn['foreword#program#find']()
  if program == '' then
    vim.health.error('The program `foreword` was not found.', 'See :help foreword-install')
    return
  end
  vim.health.ok(program)
  local doctor = vim.system({ program, 'doctor' }, { text = true }):wait(DOCTOR_MS)
  local report = doctor.code == 0 and vim.health.ok or vim.health.error
  report('foreword doctor\n' .. vim.trim(doctor.stdout .. doctor.stderr))

  vim.health.start('Plugin')
  if vim.fn['foreword#server#start']() == 1 then
    vim.health.ok('The server is running.')
  else
    local advice = { 'Run :Foreword restart', 'See ' .. vim.lsp.log.get_filename() }
    vim.health.error('The server has stopped.', advice)
  end
  local rival = vim.fn['foreword#rival#name']()
  if rival == 'nvim-cmp' or rival == 'blink.cmp' then
    vim.health.ok(rival .. " shows Foreword's words.")
  elseif rival ~= '' and vim.fn['foreword#settings#get']('display') == 'popup' then
    vim.health.warn(rival .. ' has the popup: Foreword only learns.', 'See :help foreword-others')
  end
  for _, message in ipairs(vim.fn['foreword#message#history']()) do
    vim.health.warn(message)
  end
end

return M
