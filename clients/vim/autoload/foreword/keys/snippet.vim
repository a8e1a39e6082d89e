" Whether a snippet has a further field, to which Tab should move on.

" Each plugin's way to ask, after what must exist for it. None is loaded just to be asked.
let s:QUESTIONS = [
      \ ['*UltiSnips#CanJumpForwards', {-> UltiSnips#CanJumpForwards()}],
      \ ['*vsnip#jumpable', {-> vsnip#jumpable(1)}],
      \ ['*neosnippet#jumpable', {-> neosnippet#jumpable()}],
      \ ['*coc#jumpable', {-> coc#jumpable()}],
      \ ['b:snip_state', {-> 1}]]

function! foreword#keys#snippet#can_jump() abort
  for [needed, l:Ask] in s:QUESTIONS
    if exists(needed) && l:Ask()
      return 1
    endif
  endfor
  return has('nvim') && luaeval('require("foreword.snippet").can_jump()')
endfunction
