" Messages that the user did not ask for. They must never bring up the hit-enter prompt, which
" leaves about 48 columns of 80. :Foreword repeats them in full.

let s:KEPT = 10
let s:MORE = '... :Foreword'
let s:history = []
let s:unshown = []

function! foreword#message#history() abort
  return s:history
endfunction

function! foreword#message#warn(text) abort
  call add(s:history, a:text)
  if len(s:history) > s:KEPT
    call remove(s:history, 0)
  endif
  call add(s:unshown, a:text)
  call s:show_soon()
endfunction

" For a command, which can show them in full.
function! foreword#message#take_unshown() abort
  let [text, s:unshown] = [join(s:unshown), []]
  return text
endfunction

function! s:show_soon() abort
  call timer_start(0, {-> s:show()})
endfunction

function! s:show() abort
  if empty(s:unshown)
    return
  endif
  " In other modes the last line is in use, if only for "-- INSERT --".
  if mode(1) !=# 'n'
    augroup foreword_message
      autocmd! ModeChanged *:n ++once call s:show_soon()
    augroup END
    return
  endif
  let line = 'Foreword: ' . substitute(foreword#message#take_unshown(), '\n', ' ', 'g')
  if strdisplaywidth(line) > v:echospace
    let line = printf('%.*S%s', max([0, v:echospace - len(s:MORE)]), line, s:MORE)
  endif
  redraw
  echohl WarningMsg
  echomsg line
  echohl None
endfunction
