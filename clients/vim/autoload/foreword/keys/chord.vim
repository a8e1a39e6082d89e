" ALT-1 to ALT-9, which take the items of the list.

" `Take` gets the item's index, and returns whether there is one.
function! foreword#keys#chord#borrow(Take) abort
  let handlers = {}
  for digit in range(1, 9)
    let handlers['<M-' . digit . '>'] = function('s:chord', [a:Take, digit - 1])
  endfor
  call foreword#keys#borrow('chord', handlers)
  if !has('nvim') && !has('gui_running')
    call foreword#keys#borrow('escape', {'<Esc>': function('s:escape', [a:Take])})
  endif
endfunction

function! foreword#keys#chord#give_back() abort
  call foreword#keys#give_back('chord')
  call foreword#keys#give_back('escape')
endfunction

function! s:chord(Take, index, key) abort
  return a:Take(a:index, a:key)
endfunction

" Most terminals send ALT-1 as Escape and 1, in one burst. A mapping of those two keys would make
" Escape wait, and would swallow the count of the next command. So this looks at what has already
" arrived, and waits for nothing.
function! s:escape(Take, key) abort
  let next = getcharstr(1)
  if next =~# '^[1-9]$' && foreword#suggest#has_item(next - 1)
    return a:Take(next - 1, a:key . getcharstr(0))
  endif
  " It is sent again as typed, since it may be the start of an arrow key's code.
  call foreword#keys#give_back('escape')
  call foreword#keys#macro#drop(a:key)
  call feedkeys(a:key, 'it')
  return 1
endfunction
