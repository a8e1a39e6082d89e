" Takes back the space that `autoSpace` put after a word. The server offers this as on-type
" formatting, but its reply could come after the next key.

let s:KEYS = ['<Space>', '<CR>'] + split(",.;:!?)]}\u201d\u2026", '\zs')

" For when the cursor is right after such a space.
function! foreword#keys#space#watch() abort
  let [place, handlers] = [foreword#items#place(), {}]
  for name in s:KEYS
    let handlers[name] = function('s:take_back', [place])
  endfor
  call foreword#keys#borrow('space', handlers)
  let s:place = place
endfunction

function! foreword#keys#space#moved() abort
  if exists('s:place') && s:place != foreword#items#place()
    unlet s:place
    call foreword#keys#give_back('space')
  endif
endfunction

function! s:take_back(place, key) abort
  if a:place != foreword#items#place()
    return 0
  endif
  let deletion = foreword#keys#text#replacing(' ', '')
  call foreword#keys#give_back('space')
  call foreword#keys#macro#drop(a:key)
  call foreword#keys#macro#append(deletion . a:key)
  " Each goes to the front of the queue, so the deletion comes first.
  call feedkeys(a:key, 'im')
  call feedkeys(deletion, 'in')
  return 1
endfunction
