" Text goes in as keys, so that undo, dot-repeat and macros treat it as typing.

" What would indent or wrap the text, or add a comment leader. 'paste' would do in their place, but
" Neovim has deprecated it.
let s:OFF = {'&l:autoindent': 0, '&l:smartindent': 0, '&l:cindent': 0, '&l:lisp': 0,
      \ '&l:indentexpr': '', '&l:textwidth': 0, '&l:wrapmargin': 0, '&l:formatoptions': '',
      \ '&eventignore': 'InsertCharPre'}

" The keys that turn the text before the cursor from `old` into `new`.
function! foreword#keys#text#replacing(old, new) abort
  let [deletions, rest] = s:difference(a:old, a:new)
  return deletions . rest
endfunction

" The same, but `new` goes in exactly as it is.
function! foreword#keys#text#verbatim(old, new) abort
  let [deletions, rest] = s:difference(a:old, a:new)
  " After CTRL-V, a character is no command or mapping, and ends no abbreviation.
  let literal = substitute(rest, '[^0-9A-Za-z\n]\&[\x01-\x7f]', "\<C-V>&", 'g')
  return deletions . "\<Cmd>call foreword#keys#text#plain(1)\<CR>" . literal
        \ . "\<Cmd>call foreword#keys#text#plain(0)\<CR>"
endfunction

function! foreword#keys#text#plain(on) abort
  if a:on
    let s:options = map(copy(s:OFF), 'eval(v:key)')
  endif
  for [option, value] in items(a:on ? s:OFF : s:options)
    execute 'let' option '= value'
  endfor
endfunction

" The keys that delete what `old` has beyond the common start, and what `new` has beyond it.
function! s:difference(old, new) abort
  let [old, new] = [split(a:old, '\zs'), split(a:new, '\zs')]
  while !empty(old) && !empty(new) && old[0] ==# new[0]
    let [old, new] = [old[1:], new[1:]]
  endwhile
  " Not <BS>: 'backspace' may forbid it. With 'delcombine', each accent takes a <Del> of its own.
  let deletions = map(old, {_, letter -> repeat("\<Del>", &delcombine ? strchars(letter) : 1)})
  return [join(map(deletions, {_, keys -> "\<C-G>U\<Left>" . keys}), ''), join(new, '')]
endfunction
