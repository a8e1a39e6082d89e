" Gets suggestions from the server, and tells it which was taken. The plugin's own displays use
" this, and so do the sources for nvim-cmp and blink.cmp.
"
" An item has the 'text' that replaces the 'typed' text before the cursor, a 'label' and a 'detail'
" of one line each, the 'command' that reports its acceptance, and whether it is a 'shortcut'.

" LSP's trigger kinds.
let s:INVOKED = 1
let s:AUTOMATIC = 3
let s:AUTOMATIC_INLINE = 2
let s:LONGEST_LABEL = 50

" Differs after any edit or move.
function! foreword#items#place() abort
  return [win_getid(), bufnr(), b:changedtick, line('.'), col('.')]
endfunction

" Whether there are suggestions to be had in this buffer. If so, the server now has its text.
function! foreword#items#prepare() abort
  return !empty(foreword#document#open()) && foreword#settings#get('enabled')
endfunction

" Asked `by_hand`, the server gives the whole list. Otherwise it decides whether one should open.
function! foreword#items#list(by_hand, Callback) abort
  call s:request('textDocument/completion', a:by_hand ? s:INVOKED : s:AUTOMATIC, a:Callback)
endfunction

function! foreword#items#ghost(Callback) abort
  call s:request('textDocument/inlineCompletion', s:AUTOMATIC_INLINE, a:Callback)
endfunction

" For when an item's text is in the buffer.
function! foreword#items#accepted(item) abort
  if a:item.shortcut
    call foreword#document#disown_keys()
  endif
  call foreword#document#sync()
  if !empty(a:item.command)
    let hint = {'command': a:item.command.command, 'arguments': a:item.command.arguments}
    call foreword#server#request('workspace/executeCommand', hint, {_ -> 0})
  endif
  if a:item.text =~# ' $'
    call foreword#keys#space#watch()
  endif
endfunction

function! foreword#items#one_line(text) abort
  return substitute(tr(a:text, "\t", ' '), '\n', "\u21b5", 'g')
endfunction

function! s:request(method, trigger, Callback) abort
  let before = strpart(getline('.'), 0, col('.') - 1)
  call foreword#server#request(a:method, {
        \ 'textDocument': {'uri': b:foreword_uri},
        \ 'position': {'line': line('.') - 1, 'character': strchars(before)},
        \ 'context': {'triggerKind': a:trigger},
        \ }, {reply -> a:Callback(s:read(get(reply, 'result', []), before))})
endfunction

function! s:read(result, before) abort
  let items = type(a:result) == v:t_dict ? a:result.items : empty(a:result) ? [] : a:result
  return map(items, {_, item -> s:read_item(item, a:before)})
endfunction

function! s:read_item(item, before) abort
  let edit = get(a:item, 'textEdit', a:item)
  " The only further edit that the server makes removes the space before a closing mark.
  let start = get(a:item, 'additionalTextEdits', [edit])[0].range.start.character
  let text = substitute(get(edit, 'newText', get(edit, 'insertText')), '\r\n\=', "\n", 'g')
  let [label, detail] = [foreword#items#one_line(trim(text)), get(a:item, 'detail', '')]
  if strdisplaywidth(label) > s:LONGEST_LABEL
    let label = printf('%.*S...', s:LONGEST_LABEL - 3, label)
  endif
  return {'typed': strcharpart(a:before, start), 'text': text, 'label': label, 'detail': detail,
        \ 'shortcut': detail ==# 'shortcut', 'command': a:item.command}
endfunction
