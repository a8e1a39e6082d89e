" Asks for suggestions, holds the one offer on the screen, and acts on it while it is current.

let s:host = foreword#host#get()

" LSP's trigger kinds.
let s:INVOKED = 1
let s:AUTOMATIC = 3
let s:AUTOMATIC_INLINE = 2
" An outdated list stays this long for its successor, so that it does not flicker.
let s:LINGER_MS = 100

" {'place', 'display', 'items', 'selected'}. An item has the 'text' that replaces the 'typed' text
" before the cursor, a 'detail', and the 'command' that reports its acceptance.
let s:offer = {}
" The question to ask next, and whether one is out. A slow server gets no queue of them.
let s:wanted = {}
let s:waiting = 0
let s:seen_tick = 0
let s:linger = 0

function! foreword#suggest#is_current() abort
  return !empty(s:offer) && s:offer.place == s:place() && s:has_the_floor()
endfunction

" Nothing is offered until the text changes again.
function! foreword#suggest#rest() abort
  let s:seen_tick = b:changedtick
endfunction

function! foreword#suggest#typed() abort
  if b:changedtick != s:seen_tick
    call s:want(s:AUTOMATIC)
  endif
endfunction

function! foreword#suggest#invoke() abort
  call s:want(s:INVOKED)
endfunction

function! foreword#suggest#moved() abort
  if !empty(s:offer) && b:changedtick == s:seen_tick && s:offer.place != s:place()
    call foreword#suggest#hide()
  endif
endfunction

function! foreword#suggest#hide() abort
  let s:wanted = {}
  call s:clear()
endfunction

" For when the server has gone, and with it the answer that was awaited.
function! foreword#suggest#reset() abort
  let s:waiting = 0
  call foreword#suggest#hide()
endfunction

function! foreword#suggest#act(action) abort
  if !foreword#suggest#is_current() || a:action ==# 'dismiss'
    call foreword#suggest#hide()
  elseif a:action =~# '^accept'
    call s:accept(s:offer.items[s:offer.selected], a:action ==# 'accept-word')
  elseif s:offer.display ==# 'popup'
    let step = a:action ==# 'next' ? 1 : len(s:offer.items) - 1
    let s:offer.selected = (s:offer.selected + step) % len(s:offer.items)
    call foreword#popup#show(s:offer.items, s:offer.selected)
  endif
endfunction

function! s:place() abort
  return [win_getid(), bufnr(), b:changedtick, line('.'), col('.')]
endfunction

function! s:has_the_floor() abort
  return mode(1) ==# 'i' && !&paste && !foreword#rival#has_menu_open() && foreword#macro#allows()
endfunction

function! s:want(trigger) abort
  call foreword#suggest#rest()
  let uri = foreword#document#open()
  let display = foreword#settings#get('display')
  if empty(uri) || !foreword#settings#get('enabled') || !s:has_the_floor()
        \ || (display ==# 'popup' && a:trigger == s:AUTOMATIC && foreword#rival#takes_popup())
    return foreword#suggest#hide()
  endif
  if get(s:offer, 'display', '') ==# 'ghost'
    call s:clear()
  elseif !empty(s:offer) && !s:linger
    let s:linger = timer_start(s:LINGER_MS, {-> s:clear()})
  endif
  " Asking by hand always brings the list: it is the way to other words than the ghost text's.
  let s:wanted = {'place': s:place(), 'uri': uri, 'trigger': a:trigger,
        \ 'display': a:trigger == s:INVOKED ? 'popup' : display}
  call s:ask()
endfunction

function! s:ask() abort
  if s:waiting || empty(s:wanted) || s:wanted.place != s:place()
    return
  endif
  let s:waiting = 1
  let is_list = s:wanted.display ==# 'popup'
  let method = is_list ? 'textDocument/completion' : 'textDocument/inlineCompletion'
  call foreword#server#request(method, {
        \ 'textDocument': {'uri': s:wanted.uri},
        \ 'position': {'line': line('.') - 1, 'character': strchars(s:before_cursor())},
        \ 'context': {'triggerKind': is_list ? s:wanted.trigger : s:AUTOMATIC_INLINE},
        \ }, function('s:answered', [s:wanted]))
endfunction

function! s:answered(question, reply) abort
  let s:waiting = 0
  if a:question isnot s:wanted
    return s:ask()
  endif
  let result = get(a:reply, 'result', [])
  if a:question.place != s:place() || !s:has_the_floor() || empty(result)
    return s:clear()
  endif
  let items = a:question.display ==# 'popup' ? result.items : result
  call s:show(a:question.display, map(items, {_, item -> s:read_item(item)}))
endfunction

function! s:read_item(item) abort
  let edit = get(a:item, 'textEdit', a:item)
  " The only further edit that the server makes removes the space before a closing mark.
  let start = get(a:item, 'additionalTextEdits', [edit])[0].range.start.character
  return {'typed': strcharpart(s:before_cursor(), start),
        \ 'text': get(edit, 'newText', get(edit, 'insertText')),
        \ 'detail': get(a:item, 'detail', ''), 'command': a:item.command}
endfunction

function! s:before_cursor() abort
  return strpart(getline('.'), 0, col('.') - 1)
endfunction

function! s:show(display, items) abort
  if empty(a:items) || get(s:offer, 'display', a:display) !=# a:display
    call s:clear()
  endif
  if empty(a:items)
    return
  endif
  call s:stop_lingering()
  let s:offer = {'place': s:place(), 'display': a:display, 'items': a:items, 'selected': 0}
  if a:display ==# 'popup'
    call foreword#popup#show(a:items, 0)
  else
    highlight default link ForewordGhost Comment
    call s:host.show_ghost(strpart(a:items[0].text, len(a:items[0].typed)))
  endif
  call foreword#keys#borrow(a:display)
endfunction

function! s:clear() abort
  call s:stop_lingering()
  if !empty(s:offer)
    let s:offer = {}
    call s:host.close_box()
    call s:host.hide_ghost()
    call foreword#keys#give_back()
  endif
endfunction

function! s:stop_lingering() abort
  call timer_stop(s:linger)
  let s:linger = 0
endfunction

" The text goes in as keys, so that undo, dot-repeat and 'textwidth' treat it as typing.
function! s:accept(item, one_word) abort
  let end = len(a:item.text)
  if a:one_word && s:offer.display ==# 'ghost'
    let end = matchend(a:item.text, '\s*\S*', len(a:item.typed))
  endif
  let s:taken = {'command': a:item.command, 'rest': strpart(a:item.text, end)}
  let keys = foreword#keys#replacing(a:item.typed, strpart(a:item.text, 0, end))
  call foreword#suggest#hide()
  call foreword#macro#append(keys)
  call feedkeys(keys . "\<Cmd>call foreword#suggest#inserted()\<CR>", 'in')
endfunction

function! foreword#suggest#inserted() abort
  call foreword#suggest#rest()
  call foreword#document#sync()
  if !empty(s:taken.rest)
    " The server counts a phrase that is taken in parts from the text alone.
    call s:show('ghost', [{'typed': '', 'text': s:taken.rest, 'command': {}}])
  elseif !empty(s:taken.command)
    let hint = {'command': s:taken.command.command, 'arguments': s:taken.command.arguments}
    call foreword#server#request('workspace/executeCommand', hint, {_ -> 0})
  endif
endfunction
