" All that differs between the editors. vim.vim and lua/foreword/host.lua give the same functions:
"
"   start(command, run)        starts the server; foreword#server#* hears from it, with `run`
"   notify(method, params)
"   request(method, params, id)
"   stop()
"   watch(buffer), unwatch(buffer)        report edits to foreword#document#changed()
"   open_box(name, lines, row, column, width)   returns a window id; a second call moves that box
"   close_box(name)
"   show_ghost(text), hide_ghost()        at the cursor

let s:host = has('nvim') ? luaeval('require("foreword.host")') : foreword#vim#host()

function! foreword#host#get() abort
  return s:host
endfunction
