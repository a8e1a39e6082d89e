-- Lets init.lua call require('foreword') before plugins load. The plugin is in clients/vim.
local root = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':h:h')
vim.cmd('source ' .. vim.fn.fnameescape(root .. '/plugin/foreword.vim'))
return dofile(root .. '/clients/vim/lua/foreword/init.lua')
