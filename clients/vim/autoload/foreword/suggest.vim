" Holds the one offer on the screen, and acts on it while it is current.

let s:host = foreword#host#get()

" An outdated list stays this long for its successor, so that it does not flicker.
let s:LINGER_MS = 100
" How long a second Tab waits for the word that follows the first one's.
let s:CHAIN_SECONDS = 2.0
let s:KEYS = {
      \ 'list': {'<Tab>': 'accept', '<C-Y>': 'accept-item', '<C-N>': 'next', '<C-P>': 'previous',
      \          '<C-E>': 'dismiss'},
      \ 'ghost': {'<Tab>': 'accept', '<C-Right>': 'accept-word', '<C-E>': 'dismiss'}}

" {'place', 'list', 'ghost', 'selected'}. The list has any number of items, and the ghost one or
" none. Beside ghost text that is not in the list, 'selected' is -1.
let s:offer = {}
" The question to ask next, and whether one is out. A slow server gets no queue of them.
let s:wanted = {}
let s:waiting = 0
let s:seen_tick = 0
let s:linger = 0
let s:borrowed_for = []
" The place at which another plugin's menu was in the way.
let s:yielded = []

function! foreword#suggest#is_current() abort
  return !empty(s:offer) && s:offer.place == foreword#items#place() && s:has_the_floor()
endfunction

function! foreword#suggest#has_item(index) abort
  call s:await_chain()
  return foreword#suggest#is_current() && a:index < len(s:offer.list)
endfunction

" Nothing is offered until the text changes again.
function! foreword#suggest#rest() abort
  let s:seen_tick = b:changedtick
endfunction

function! foreword#suggest#typed() abort
  if b:changedtick != s:seen_tick
    call s:want('typed')
  endif
endfunction

function! foreword#suggest#invoke() abort
  call s:want('by hand')
endfunction

function! foreword#suggest#moved() abort
  let place = get(empty(s:offer) ? s:wanted : s:offer, 'place', [])
  if !empty(place) && b:changedtick == s:seen_tick && place != foreword#items#place()
    call foreword#suggest#hide()
  endif
endfunction

" Ghost text gives way to another plugin's menu, and comes back when that closes.
function! foreword#suggest#rival_toggled() abort
  if foreword#rival#has_menu_open()
    let s:yielded = foreword#items#place()
    call foreword#suggest#hide()
  elseif s:yielded == foreword#items#place()
    call s:want('typed')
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
  call s:await_chain()
  if !foreword#suggest#is_current() || a:action ==# 'dismiss'
    call foreword#suggest#hide()
  elseif a:action ==# 'accept-word' && !empty(s:offer.ghost)
    call s:accept_word(s:offer.ghost[0])
  elseif a:action ==# 'accept' && !empty(s:offer.ghost)
    call s:accept(s:offer.ghost[0], '')
  elseif a:action =~# '^accept'
    call foreword#suggest#take(max([s:offer.selected, 0]))
  elseif !empty(s:offer.list)
    let selected = a:action ==# 'next' ? s:offer.selected + 1 : max([s:offer.selected, 0]) - 1
    let s:offer.selected = (selected + len(s:offer.list)) % len(s:offer.list)
    let s:offer.ghost = []
    call s:draw()
  endif
endfunction

function! foreword#suggest#take(index) abort
  if foreword#suggest#has_item(a:index)
    call s:accept(s:offer.list[a:index], '')
  endif
endfunction

function! s:has_the_floor() abort
  return mode(1) ==# 'i' && !&paste && !foreword#rival#has_menu_open()
        \ && foreword#keys#macro#allows()
endfunction

" Asking

" The reason is 'typed', 'accepted' or 'by hand'.
function! s:want(reason) abort
  call foreword#suggest#rest()
  let s:yielded = foreword#rival#has_menu_open() ? foreword#items#place() : []
  let parts = foreword#items#prepare() && s:has_the_floor() ? s:parts(a:reason) : []
  if empty(parts)
    return foreword#suggest#hide()
  endif
  call s:host.hide_ghost()
  if empty(get(s:offer, 'list'))
    call s:clear()
  elseif !s:linger
    let s:linger = timer_start(s:LINGER_MS, {-> s:clear()})
  endif
  let s:wanted = {'place': foreword#items#place(), 'reason': a:reason, 'parts': parts, 'got': {}}
  if a:reason ==# 'accepted'
    call s:borrow_keys(parts)
  endif
  call s:ask()
endfunction

" Which of 'list' and 'ghost' to show.
function! s:parts(reason) abort
  let display = foreword#settings#get('display')
  " Asking by hand always brings the list: it is the way to other words than the ghost text's.
  if a:reason ==# 'by hand'
    return ['list']
  elseif display ==# 'ghost'
    return ['ghost']
  elseif foreword#rival#shows_our_words()
    return []
  endif
  return (foreword#rival#takes_popup() ? [] : ['list']) + (display ==# 'both' ? ['ghost'] : [])
endfunction

function! s:ask() abort
  if s:waiting || empty(s:wanted) || s:wanted.place != foreword#items#place()
    return
  endif
  let s:waiting = 1
  if index(s:wanted.parts, 'list') >= 0
    let by_hand = s:wanted.reason ==# 'by hand'
    call foreword#items#list(by_hand, function('s:answered', [s:wanted, 'list']))
  endif
  if index(s:wanted.parts, 'ghost') >= 0
    call foreword#items#ghost(function('s:answered', [s:wanted, 'ghost']))
  endif
endfunction

" Both parts appear together, so that what Tab would take does not change under the finger.
function! s:answered(question, part, items) abort
  let a:question.got[a:part] = a:items
  if len(a:question.got) < len(a:question.parts)
    return
  endif
  let s:waiting = 0
  if a:question isnot s:wanted
    return s:ask()
  endif
  let s:wanted = {}
  if a:question.place != foreword#items#place() || !s:has_the_floor()
    return s:clear()
  endif
  call s:show(get(a:question.got, 'list', []), get(a:question.got, 'ghost', []))
endfunction

" Without this, a quick second Tab would insert a tab.
function! s:await_chain() abort
  let started = reltime()
  while get(s:wanted, 'reason', '') ==# 'accepted' && s:wanted.place == foreword#items#place()
    if reltimefloat(reltime(started)) > s:CHAIN_SECONDS
      return foreword#suggest#hide()
    endif
    sleep 2m
  endwhile
endfunction

" Showing

function! s:show(list, ghost) abort
  if empty(a:list) && empty(a:ghost)
    return s:clear()
  endif
  call s:stop_lingering()
  let selected = empty(a:ghost) ? 0 : index(map(copy(a:list), 'v:val.text'), a:ghost[0].text)
  let s:offer = {'place': foreword#items#place(), 'list': a:list, 'ghost': a:ghost,
        \ 'selected': selected}
  call s:draw()
endfunction

function! s:draw() abort
  call s:host.hide_ghost()
  if empty(s:offer.list)
    call s:host.close_box('list')
  else
    call foreword#popup#show(s:offer.list, s:offer.selected)
  endif
  for item in s:offer.ghost
    highlight default link ForewordGhost Comment
    call s:host.show_ghost(foreword#items#one_line(strpart(item.text, len(item.typed))))
  endfor
  call s:borrow_keys(filter(['list', 'ghost'], {_, part -> !empty(s:offer[part])}))
endfunction

function! s:clear() abort
  call s:stop_lingering()
  if !empty(s:offer)
    let s:offer = {}
    call s:host.close_box('list')
    call s:host.hide_ghost()
  endif
  call s:give_back_keys()
endfunction

function! s:stop_lingering() abort
  call timer_stop(s:linger)
  let s:linger = 0
endfunction

" Keys

function! s:borrow_keys(parts) abort
  if a:parts != s:borrowed_for
    call s:give_back_keys()
    let s:borrowed_for = a:parts
  endif
  for part in foreword#settings#get('mappings') ? a:parts : []
    let handlers = map(copy(s:KEYS[part]), {_, action -> function('s:press', [action])})
    call foreword#keys#borrow('offer', handlers)
    if part ==# 'list'
      call foreword#keys#chord#borrow(function('s:press_chord'))
    endif
  endfor
endfunction

function! s:give_back_keys() abort
  call foreword#keys#give_back('offer')
  call foreword#keys#chord#give_back()
endfunction

function! s:press(action, key) abort
  call s:await_chain()
  " Typing may have overtaken the suggestion.
  if !foreword#suggest#is_current() || (a:key ==# "\<Tab>" && foreword#keys#snippet#can_jump())
    call foreword#suggest#hide()
    return 0
  endif
  call foreword#keys#macro#drop(a:key)
  call foreword#suggest#act(a:action)
  return 1
endfunction

function! s:press_chord(index, key) abort
  if !foreword#suggest#has_item(a:index)
    return 0
  endif
  call foreword#keys#macro#drop(a:key)
  call foreword#suggest#take(a:index)
  return 1
endfunction

" Accepting

" With `autoSpace` the phrase ends in a space, and then each word takes the space after it.
function! s:accept_word(item) abort
  let pattern = '\_s*[^ \t\n]*' . (a:item.text =~# ' $' ? ' \=' : '')
  let end = matchend(a:item.text, pattern, len(a:item.typed))
  call s:accept(extend(copy(a:item), {'text': strpart(a:item.text, 0, end)}), a:item.text[end :])
endfunction

" `rest` is what remains of a phrase.
function! s:accept(item, rest) abort
  let [s:taken, s:rest] = [a:item, a:rest]
  let keys = a:item.shortcut || a:item.text =~# '[[:cntrl:]]'
        \ ? foreword#keys#text#verbatim(a:item.typed, a:item.text)
        \ : foreword#keys#text#replacing(a:item.typed, a:item.text)
  call foreword#suggest#hide()
  call foreword#keys#macro#append(keys)
  call feedkeys(keys . "\<Cmd>call foreword#suggest#inserted()\<CR>", 'in')
endfunction

function! foreword#suggest#inserted() abort
  if empty(s:rest)
    call foreword#items#accepted(s:taken)
    call s:want('accepted')
  else
    " The server counts a phrase that is taken in parts from the text alone.
    call foreword#items#accepted(extend(copy(s:taken), {'command': {}}))
    call foreword#suggest#rest()
    call s:show([], [extend(s:taken, {'typed': '', 'text': s:rest})])
  endif
endfunction
