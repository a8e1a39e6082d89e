" A macro replays with no suggestion on the screen. So it is given the text that was accepted, in
" place of the keys that chose it.

let s:MODIFIER = "\x80\xfc"

" A recording can be resumed only in a register from a to z.
function! foreword#keys#macro#allows() abort
  return empty(reg_executing()) && reg_recording() =~# '^\a\=$'
endfunction

function! foreword#keys#macro#append(keys) abort
  call s:rewrite({recorded -> recorded . a:keys})
endfunction

" Takes back the key that was just recorded.
function! foreword#keys#macro#drop(key) abort
  call s:rewrite({recorded -> strpart(recorded, 0, s:start_of_last(recorded, a:key))})
endfunction

function! s:start_of_last(recorded, key) abort
  let plain = len(a:recorded) - len(a:key)
  if strpart(a:recorded, plain) ==# a:key
    return plain
  endif
  " Some terminals send CTRL apart from the key: three bytes, and then up to three more.
  let modified = stridx(a:recorded, s:MODIFIER, max([0, len(a:recorded) - 6]))
  return modified < 0 ? len(a:recorded) : modified
endfunction

function! s:rewrite(Change) abort
  let register = tolower(reg_recording())
  if empty(register)
    return
  endif
  let view = winsaveview()
  noautocmd normal! q
  call setreg(register, a:Change(getreg(register)), 'v')
  execute 'noautocmd normal! q' . toupper(register)
  call winrestview(view)
endfunction
