" A box in a corner, for what is too long for the last line or must show in Insert mode too. It
" takes no key and no focus.

let s:host = foreword#host#get()
let s:timer = 0

" It stays for so many seconds, or with 0 until it is replaced or closed.
function! foreword#message#notice#show(lines, seconds) abort
  let widest = max([&columns - 2, 20])
  let lines = flatten(map(copy(a:lines), {_, line -> s:wrapped(line, widest)}))[: &lines / 2 - 2]
  let width = min([max(map(copy(lines), 'strdisplaywidth(v:val)')) + 2, &columns])
  let is_cursor_low = win_screenpos(0)[0] + winline() > &lines / 2
  let row = is_cursor_low ? 1 : &lines - &cmdheight - len(lines)
  call s:host.open_box('notice', map(lines, {_, line -> printf(' %-*S ', width - 2, line)}),
        \ max([row, 1]), &columns - width + 1, width)
  call timer_stop(s:timer)
  if a:seconds
    let s:timer = timer_start(a:seconds * 1000, {-> foreword#message#notice#close()})
  endif
endfunction

function! foreword#message#notice#close() abort
  call timer_stop(s:timer)
  call s:host.close_box('notice')
endfunction

" Broken at spaces where there are any.
function! s:wrapped(line, width) abort
  let piece = printf('\(.\{1,%d}\)\%%(\s\+\|$\)\|\(.\{%d}\)', a:width, a:width)
  return split(substitute(a:line, piece, '\1\2\n', 'g'), "\n")
endfunction
