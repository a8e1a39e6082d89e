" Which buffers are served, and under what name.

" Why a buffer is kept from the server, or '' if it is not.
function! foreword#buffer#refusal(buffer = bufnr()) abort
  let Get = function('getbufvar', [a:buffer])
  let filetype = Get('&filetype')
  if foreword#buffer#is_encrypted(a:buffer)
    return 'it is encrypted'
  elseif !empty(Get('&buftype')) || filetype ==# 'help' || !Get('&modifiable') || Get('&binary')
    return 'it is a special buffer'
  elseif has_key(Get(''), 'foreword_enabled')
    return Get('foreword_enabled') ? '' : 'b:foreword_enabled is off'
  elseif empty(filetype) && !exists('g:did_load_filetypes')
    return 'filetype detection is off: put "filetype on" in your vimrc'
  endif
  let is_prose = index(foreword#settings#get('filetypes'), matchstr(filetype, '^[^.]*')) >= 0
        \ || (!foreword#settings#is_set('filetypes')
        \     && foreword#markups#is_unknown_prose(bufname(a:buffer), filetype))
  return is_prose ? '' : 'its filetype is not prose'
endfunction

function! foreword#buffer#uri(buffer = bufnr()) abort
  let path = fnamemodify(bufname(a:buffer), ':p')
  return empty(bufname(a:buffer)) ? 'untitled:' . a:buffer : foreword#buffer#uri_of_path(path)
endfunction

function! foreword#buffer#uri_of_path(path) abort
  let path = a:path
  if has('win32')
    let path = substitute(tr(path, '\', '/'), '^\ze\a:', '/', '')
  endif
  return 'file://' . join(map(range(len(path)), {_, at -> s:escape(path[at])}), '')
endfunction

function! s:escape(byte) abort
  return a:byte =~# '[A-Za-z0-9/:._~-]' ? a:byte : printf('%%%02X', char2nr(a:byte))
endfunction

function! foreword#buffer#is_encrypted(buffer) abort
  let has_key = exists('+key') && !empty(getbufvar(a:buffer, '&key'))
  return has_key || getbufvar(a:buffer, 'GPGEncrypted', 0)
endfunction
