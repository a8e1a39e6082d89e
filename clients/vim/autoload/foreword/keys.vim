" Keys are borrowed only while a suggestion shows. At all other times they are not ours at all, so
" the user's mappings, and those of other plugins, work exactly as they would without Foreword.

let s:ACTIONS = {
      \ 'popup': {'Tab': 'accept', 'C-Y': 'accept', 'C-N': 'next', 'C-P': 'previous',
      \           'C-E': 'dismiss'},
      \ 'ghost': {'Tab': 'accept', 'C-Right': 'accept-word', 'C-E': 'dismiss'}}

function! foreword#keys#borrow(display) abort
  if exists('b:foreword_borrowed') || !foreword#settings#get('mappings')
    return
  endif
  let b:foreword_borrowed = {}
  for [key, action] in items(s:ACTIONS[a:display])
    let b:foreword_borrowed[key] = maparg('<' . key . '>', 'i', 0, 1)
    execute printf("inoremap <buffer> <nowait> <%s> <Cmd>call <SID>press('%s', '%s')<CR>",
          \ key, key, action)
  endfor
endfunction

function! foreword#keys#give_back() abort
  if !exists('b:foreword_borrowed')
    return
  endif
  for [key, mapping] in items(remove(b:, 'foreword_borrowed'))
    execute 'silent! iunmap <buffer> <' . key . '>'
    if get(mapping, 'buffer')
      call mapset('i', 0, mapping)
    endif
  endfor
endfunction

" The keys that turn the text before the cursor from `old` into `new`.
function! foreword#keys#replacing(old, new) abort
  let [old, new] = [split(a:old, '\zs'), split(a:new, '\zs')]
  while !empty(old) && !empty(new) && old[0] ==# new[0]
    let [old, new] = [old[1:], new[1:]]
  endwhile
  " Not <BS>: 'backspace' may forbid it. With 'delcombine', each accent takes a <Del> of its own.
  let deletions = map(old, {_, letter -> repeat("\<Del>", &delcombine ? strchars(letter) : 1)})
  return join(map(deletions, {_, keys -> "\<C-G>U\<Left>" . keys}) + new, '')
endfunction

function! s:press(name, action) abort
  let key = eval('"\<' . a:name . '>"')
  if foreword#suggest#is_current()
    call foreword#macro#drop(key)
    call foreword#suggest#act(a:action)
  else
    " Typing has overtaken the suggestion, so the key is sent again to its owner.
    call foreword#suggest#hide()
    call foreword#keys#give_back()
    call feedkeys(key, 'im')
  endif
endfunction
