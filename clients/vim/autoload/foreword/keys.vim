" Keys are borrowed only while they are needed. At all other times they are not ours at all, so
" the user's mappings, and those of other plugins, work exactly as they would without Foreword.
"
" b:foreword_borrowed holds, by key, the mapping that it had and the handler of each borrower.

" Every key name so far. A mapping refers to its key by number, which needs no escaping.
let s:names = []

" `handlers` has a function for each key, in :map notation. It gets the key, and returns whether it
" has used it. If not, the borrower loses its keys and this one is sent again.
function! foreword#keys#borrow(borrower, handlers) abort
  let b:foreword_borrowed = get(b:, 'foreword_borrowed', {})
  for [name, l:Handler] in items(a:handlers)
    if !has_key(b:foreword_borrowed, name)
      let b:foreword_borrowed[name] = {'mapping': maparg(name, 'i', 0, 1), 'handlers': {}}
      call s:map(name)
    endif
    let b:foreword_borrowed[name].handlers[a:borrower] = l:Handler
  endfor
endfunction

" The keys of one borrower, or of all.
function! foreword#keys#give_back(borrower = '') abort
  for [name, loan] in items(get(b:, 'foreword_borrowed', {}))
    call filter(loan.handlers, {borrower -> !empty(a:borrower) && borrower !=# a:borrower})
    if empty(loan.handlers)
      call remove(b:foreword_borrowed, name)
      execute 'silent! iunmap <buffer>' name
      if get(loan.mapping, 'buffer')
        call mapset('i', 0, loan.mapping)
      endif
    endif
  endfor
endfunction

function! s:map(name) abort
  if index(s:names, a:name) < 0
    call add(s:names, a:name)
  endif
  let action = printf('<Cmd>call foreword#keys#press(%d)<CR>', index(s:names, a:name))
  if a:name =~# '^<M-' && !has('nvim')
    " To Vim's :map, ALT-2 is also the character for "squared", and ALT-5 the one for "micro".
    call mapset('i', 0, {'lhs': a:name, 'lhsraw': eval('"\<*' . a:name[1:] . '"'), 'rhs': action,
          \ 'buffer': 1, 'noremap': 1, 'nowait': 1})
  else
    execute 'inoremap <buffer> <nowait>' a:name action
  endif
endfunction

function! foreword#keys#press(number) abort
  let name = s:names[a:number]
  let key = name[0] ==# '<' ? eval('"\' . name . '"') : name
  let [borrower, l:Handler] = items(b:foreword_borrowed[name].handlers)[0]
  if !l:Handler(key)
    call foreword#keys#give_back(borrower)
    call feedkeys(key, 'im')
  endif
endfunction
