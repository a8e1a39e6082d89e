" Mentions, at the first start only, the two commands that make suggestions much better.

let s:SECONDS = 20
let s:STATE = has('nvim') ? stdpath('state')
      \ : (empty($XDG_STATE_HOME) ? expand('~/.local/state') : $XDG_STATE_HOME) . '/vim'
let s:SEEN = s:STATE . '/foreword-welcomed'

function! foreword#command#welcome#offer() abort
  if !filereadable(s:SEEN)
    call foreword#server#request('workspace/executeCommand', {'command': 'foreword.status'},
          \ {reply -> s:show(get(reply, 'result', {}))})
  endif
endfunction

function! s:show(status) abort
  if empty(a:status) || !empty(foreword#command#job#report())
    return
  endif
  try
    call mkdir(s:STATE, 'p')
    call writefile([], s:SEEN)
  catch /:E\%(482\|739\):/
    " Where it cannot be remembered, it would come at every start.
    return
  endtry
  let lines = ['Foreword is on. Tab takes a suggestion. For better ones:',
        \ '  :Foreword learn {folder}   learns from your earlier writing']
  if get(a:status, 'neuralAvailable') && !get(a:status, 'neuralInstalled')
    call add(lines, '  :Foreword neural install   downloads a larger model (270 MB)')
  endif
  call foreword#message#notice#show(lines, s:SECONDS)
endfunction
