" Other completion plugins. Two lists at once help nobody, so theirs goes first.
" nvim-cmp and blink.cmp then show our words in it.

let s:explained = 0

" The plugin that opens a list by itself in this buffer, or ''.
function! foreword#rival#name() abort
  if get(g:, 'coc_enabled') && get(b:, 'coc_enabled', 1) && !get(b:, 'coc_suggest_disable')
    return 'coc'
  elseif exists('+autocomplete') && &autocomplete
    return "'autocomplete'"
  endif
  return has('nvim') ? luaeval('require("foreword.rival").name()') : ''
endfunction

function! foreword#rival#meet() abort
  if has('nvim')
    lua require('foreword.rival').listen()
    call foreword#rival#shows_our_words()
  endif
endfunction

" Whether our source for nvim-cmp or blink.cmp should give words in this buffer.
function! foreword#rival#wants_our_words() abort
  return mode() !=# 'c' && foreword#server#is_running() && foreword#settings#get('enabled')
        \ && foreword#settings#get('display') !=# 'ghost' && empty(foreword#buffer#refusal())
endfunction

" Adds that source where it is wanted, and says whether it is there.
function! foreword#rival#shows_our_words() abort
  return has('nvim') && foreword#rival#wants_our_words()
        \ && luaeval('require("foreword.rival").join()')
endfunction

function! foreword#rival#takes_popup() abort
  let name = foreword#rival#name()
  if !empty(name) && !s:explained && !foreword#settings#is_set('display')
    let s:explained = 1
    call foreword#message#warn(name . ' has the popup. See :help foreword-others')
  endif
  return !empty(name)
endfunction

function! foreword#rival#has_menu_open() abort
  return pumvisible() || (exists('*coc#pum#visible') && coc#pum#visible())
        \ || (has('nvim') && luaeval('require("foreword.rival").has_menu_open()'))
endfunction
