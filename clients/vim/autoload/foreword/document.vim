" Keeps the server's copy of each buffer exact, at a cost that depends only on the lines changed.
"
" Neovim's own tracking copies every line for each key, so both editors use this one.

let s:host = foreword#host#get()

" By buffer number. `sent` is the number of lines that the server has, and `lines` the number that
" the edits since then add up to. `head` and `tail` lines at the two ends are untouched.
" `keys` are the characters typed since then.
let s:documents = {}

" More keys at once are a paste from a terminal that does not mark it as one.
let s:MOST_KEYS = 60
let s:MOST_LINES_OF_OTHERS = 10000
let s:REGISTERS = '"0123456789-abcdefghijklmnopqrstuvwxyz'

" Sends the current buffer if it is served, and returns its URI, or else ''.
function! foreword#document#open() abort
  " Reading the clipboard can be slow, so this is not done for each sync.
  call s:drop_pasted_keys(get(s:documents, bufnr(), {}), has('clipboard') ? '+*' : '')
  let uri = foreword#document#sync()
  if !empty(uri) || !empty(foreword#buffer#refusal()) || !foreword#server#is_running()
    return uri
  endif
  return s:open(bufnr())
endfunction

" The server offers the names and terms of all documents that it has.
function! foreword#document#open_others() abort
  for info in getbufinfo({'bufloaded': 1, 'buflisted': 1})
    if !has_key(s:documents, info.bufnr) && info.linecount <= s:MOST_LINES_OF_OTHERS
          \ && empty(foreword#buffer#refusal(info.bufnr))
      call s:open(info.bufnr)
    endif
  endfor
endfunction

function! s:open(buffer) abort
  let document = {'uri': foreword#buffer#uri(a:buffer), 'identity': s:identity(a:buffer),
        \ 'version': 0}
  let lines = getbufline(a:buffer, 1, '$')
  call s:mark_sent(document, len(lines), getbufvar(a:buffer, 'changedtick'))
  let s:documents[a:buffer] = document
  call setbufvar(a:buffer, 'foreword_uri', document.uri)
  call s:host.watch(a:buffer)
  augroup foreword_document
    execute printf('autocmd! * <buffer=%d>', a:buffer)
    execute printf('autocmd InsertCharPre <buffer=%d> call s:note_key()', a:buffer)
    execute printf('autocmd BufReadPre,BufUnload <buffer=%d> call foreword#document#close(%d)',
          \ a:buffer, a:buffer)
  augroup END
  call foreword#server#notify('textDocument/didOpen', {'textDocument': {'uri': document.uri,
        \ 'languageId': getbufvar(a:buffer, '&filetype'), 'version': 0, 'text': s:text(lines)}})
  return document.uri
endfunction

" Sends the current buffer's edits if it is open, and returns its URI, or else ''.
function! foreword#document#sync() abort
  let document = get(s:documents, bufnr(), {})
  if empty(document)
    return ''
  endif
  if foreword#server#is_running() && empty(foreword#buffer#refusal())
    call s:send_edits(document)
    if document.identity ==# s:identity(bufnr())
      return document.uri
    endif
  elseif foreword#server#is_running() && foreword#buffer#is_encrypted(bufnr())
    " As for a secret name: the server takes back what the buffer has taught.
    call foreword#server#notify('foreword/savedAs', {'uri': document.uri, 'newUri': 'file:///x.enc'})
  endif
  call foreword#document#close(bufnr())
  return ''
endfunction

function! foreword#document#saved() abort
  let uri = foreword#document#sync()
  if !empty(uri)
    call foreword#server#notify('textDocument/didSave', {'textDocument': {'uri': uri}})
  endif
  let written = foreword#buffer#uri_of_path(expand('<afile>:p'))
  if get(b:, 'foreword_uri', written) !=# written && foreword#server#is_running()
    call foreword#server#notify('foreword/savedAs', {'uri': b:foreword_uri, 'newUri': written})
  endif
endfunction

function! foreword#document#close(buffer) abort
  if has_key(s:documents, a:buffer)
    let uri = remove(s:documents, a:buffer).uri
    call s:host.unwatch(a:buffer)
    call foreword#server#notify('textDocument/didClose', {'textDocument': {'uri': uri}})
  endif
endfunction

function! foreword#document#close_all() abort
  call foreword#document#sync()
  for buffer in keys(s:documents)
    call foreword#document#close(str2nr(buffer))
  endfor
endfunction

" Lines `first` up to `last`, counted from 0, were replaced by `added` lines more.
function! foreword#document#changed(buffer, first, last, added) abort
  let document = get(s:documents, a:buffer, {})
  if !empty(document)
    let document.head = min([document.head, a:first])
    let document.tail = max([0, min([document.tail, document.lines - a:last])])
    let document.lines += a:added
    let document.edited = 1
  endif
endfunction

function! s:send_edits(document) abort
  if exists('*listener_flush')
    call listener_flush()
  endif
  " Writing a buffer takes one tick and changes nothing.
  if !a:document.edited && b:changedtick <= a:document.tick + !&modified
    let a:document.tick = b:changedtick
    return
  endif
  " The editors misreport an emptied buffer, and may not report a reload. Then all of it is sent.
  let trusted = a:document.edited && a:document.lines == line('$')
  let head = trusted ? a:document.head : 0
  let tail = trusted ? min([a:document.tail, a:document.sent - head, line('$') - head]) : 0
  let range = {
        \ 'start': {'line': head, 'character': 0},
        \ 'end': {'line': a:document.sent - tail, 'character': 0}}
  call s:drop_pasted_keys(a:document, s:REGISTERS)
  if s:is_burst(a:document.keys)
    call foreword#server#notify('foreword/typed',
          \ {'uri': a:document.uri, 'keys': strchars(a:document.keys)})
  endif
  let a:document.version += 1
  call s:mark_sent(a:document, line('$'), b:changedtick)
  call foreword#server#notify('textDocument/didChange', {
        \ 'textDocument': {'uri': a:document.uri, 'version': a:document.version},
        \ 'contentChanges': [{'range': range, 'text': s:text(getline(head + 1, line('$') - tail))}]})
endfunction

" The keys since the last change was sent were not the writer's.
function! foreword#document#disown_keys() abort
  call extend(get(s:documents, bufnr(), {}), {'keys': ''})
endfunction

function! s:note_key() abort
  if has_key(s:documents, bufnr())
    let s:documents[bufnr()].keys .= v:char
  endif
endfunction

" Several words that were typed while the editor was busy. The server would take them for a paste.
function! s:is_burst(keys) abort
  return a:keys =~# '\S\s\+\S' && strchars(a:keys) <= s:MOST_KEYS
endfunction

" CTRL-R puts a register in as if it were typed.
function! s:drop_pasted_keys(document, registers) abort
  if s:is_burst(get(a:document, 'keys', ''))
    for register in split(a:registers, '\zs')
      let text = join(getreg(register, 1, 1), '')
      if len(text) > 3 && stridx(a:document.keys, text) >= 0
        let a:document.keys = ''
      endif
    endfor
  endif
endfunction

function! s:mark_sent(document, lines, tick) abort
  call extend(a:document, {'sent': a:lines, 'lines': a:lines, 'head': a:lines, 'tail': a:lines,
        \ 'edited': 0, 'keys': '', 'tick': a:tick})
endfunction

function! s:identity(buffer) abort
  let name = bufname(a:buffer)
  return [empty(name) ? '' : fnamemodify(name, ':p'), getbufvar(a:buffer, '&filetype')]
endfunction

function! s:text(lines) abort
  let text = join(a:lines + [''], "\n")
  if stridx(text, "\r") < 0 && count(text, "\n") == len(a:lines)
    return text
  endif
  " To the server a stray CR would end a line, and so would a NUL, which Vim hands over as NL.
  return join(map(a:lines, {_, line -> tr(line, "\r\n", '  ')}) + [''], "\n")
endfunction
