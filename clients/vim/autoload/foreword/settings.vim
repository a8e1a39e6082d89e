" Reads g:foreword. The plugin's own settings are checked here, and all others by the server.

let s:DEFAULTS = {
      \ 'display': 'popup',
      \ 'enabled': 1,
      \ 'filetypes': foreword#markups#filetypes(),
      \ 'mappings': 1,
      \ 'serverPath': ''}

" A copy of g:foreword as it was last read, and what was made of it.
let s:read = {}
let s:own = {}
let s:for_server = {}

function! foreword#settings#get(name) abort
  call s:refresh()
  return get(s:own, a:name, s:DEFAULTS[a:name])
endfunction

function! foreword#settings#is_set(name) abort
  call s:refresh()
  return has_key(s:own, a:name)
endfunction

" Only what the user has set, by dotted name. The same object until that changes.
function! foreword#settings#for_server() abort
  call s:refresh()
  return s:for_server
endfunction

function! foreword#settings#all() abort
  return s:flatten(get(g:, 'foreword', {}), '')
endfunction

" Adds to g:foreword, and keeps its nesting. v:null takes a setting away.
function! foreword#settings#update(changes) abort
  if type(get(g:, 'foreword')) != v:t_dict
    let g:foreword = {}
  endif
  for [name, value] in items(s:flatten(a:changes, ''))
    call s:put(g:foreword, name, value)
  endfor
endfunction

function! s:put(section, name, value) abort
  let [head; rest] = split(a:name, '\.', 1)
  if !empty(rest) && type(get(a:section, head)) == v:t_dict && !has_key(a:section, a:name)
    call s:put(a:section[head], join(rest, '.'), a:value)
  elseif a:value isnot v:null
    let a:section[a:name] = a:value
  elseif has_key(a:section, a:name)
    call remove(a:section, a:name)
  endif
endfunction

function! s:refresh() abort
  let given = get(g:, 'foreword', {})
  if [given] ==# [s:read]
    return
  endif
  let [s:read, s:own, s:for_server] = [deepcopy(given), {}, {}]
  if type(given) != v:t_dict && !empty(given)
    " It may have been meant to keep something private.
    let s:for_server['learning.enabled'] = v:false
    return foreword#message#warn('g:foreword must be a dictionary. Learning is off.')
  endif
  for [name, l:Value] in items(s:flatten(s:read, ''))
    if has_key(s:DEFAULTS, name)
      call s:take_own(name, l:Value)
    endif
    if name ==# 'enabled' || !has_key(s:DEFAULTS, name)
      " JSON cannot hold a function. As text, the server names it as a bad value.
      let s:for_server[name] = type(l:Value) == v:t_func ? string(l:Value) : l:Value
    endif
  endfor
endfunction

function! s:take_own(name, Value) abort
  let kind = type(a:Value) == v:t_bool ? v:t_number : type(a:Value)
  let fits = kind == type(s:DEFAULTS[a:name])
        \ && (a:name !=# 'display' || index(['popup', 'ghost', 'both'], a:Value) >= 0)
  if index(['ghost', 'both'], a:Value) >= 0 && !has('nvim') && !has('patch-9.0.0185')
    call foreword#message#warn('ghost text needs Vim 9.0.0185.')
  elseif fits
    let s:own[a:name] = a:Value
  elseif a:Value isnot v:null
    call foreword#message#warn(printf('%s cannot be %s.', a:name, string(a:Value)))
  endif
endfunction

function! s:flatten(section, prefix) abort
  let flat = {}
  for [name, l:Value] in type(a:section) == v:t_dict ? items(a:section) : []
    if type(l:Value) == v:t_dict && a:prefix . name !=# 'shortcuts'
      call extend(flat, s:flatten(l:Value, a:prefix . name . '.'))
    elseif [l:Value] != [[]] || name =~# '\<\%(filetypes\|exclude\)$'
      " Lua's empty table arrives as a list, also where it stands for a section.
      let flat[a:prefix . name] = l:Value
    endif
  endfor
  return flat
endfunction
