" Which buffers are served, and under what name.

" Why the current buffer is kept from the server, or '' if it is not.
function! foreword#buffer#refusal() abort
  if (exists('+key') && !empty(&l:key)) || get(b:, 'GPGEncrypted')
    return 'it is encrypted'
  elseif !empty(&buftype) || &filetype ==# 'help' || !&modifiable || &binary
    return 'it is a special buffer'
  elseif exists('b:foreword_enabled')
    return b:foreword_enabled ? '' : 'b:foreword_enabled is off'
  endif
  if empty(&filetype) && !exists('g:did_load_filetypes')
    return 'filetype detection is off: put "filetype on" in your vimrc'
  endif
  let served = foreword#settings#get('filetypes')
  return index(served, matchstr(&filetype, '^[^.]*')) < 0 ? 'its filetype is not prose' : ''
endfunction

" Of the current buffer, or of the file with this full path.
function! foreword#buffer#uri(path = expand('%:p')) abort
  let path = a:path
  if empty(path)
    return 'untitled:' . bufnr()
  elseif has('win32')
    let path = substitute(tr(path, '\', '/'), '^\ze\a:', '/', '')
  endif
  return 'file://' . join(map(range(len(path)), {_, at -> s:escape(path[at])}), '')
endfunction

function! s:escape(byte) abort
  return a:byte =~# '[A-Za-z0-9/:._~-]' ? a:byte : printf('%%%02X', char2nr(a:byte))
endfunction
