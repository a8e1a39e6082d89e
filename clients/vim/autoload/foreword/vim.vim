" Vim's side of host.vim: channels, listeners, popups and text properties.

let s:host = {}
let s:listeners = {}
let s:boxes = {}
let s:ghost = {}

function! foreword#vim#host() abort
  return s:host
endfunction

function! s:host.start(command, run) abort
  " Without 'noblock' a busy server would hold up typing. It ends by itself when Vim has gone.
  let s:job = job_start(a:command, {
        \ 'in_mode': 'lsp', 'out_mode': 'lsp', 'err_mode': 'nl', 'noblock': 1, 'stoponexit': '',
        \ 'out_cb': {_, got -> foreword#server#notified(get(got, 'method', ''), get(got, 'params'))},
        \ 'err_cb': {_, line -> foreword#server#logged(line)},
        \ 'exit_cb': {-> foreword#server#exited(a:run)}})
  return job_status(s:job) !=# 'fail'
endfunction

function! s:host.notify(method, params) abort
  call s:send({'method': a:method, 'params': a:params}, {})
endfunction

function! s:host.request(method, params, id) abort
  call s:send({'method': a:method, 'params': a:params},
        \ {'callback': {_, reply -> foreword#server#replied(a:id, reply)}})
endfunction

function! s:send(message, options) abort
  try
    call ch_sendexpr(s:job, a:message, a:options)
  catch /:E\%(63[01]\|906\):/
    " The server has just died, which 'exit_cb' reports.
  endtry
endfunction

function! s:host.stop() abort
  if ch_status(s:job) ==# 'open'
    call ch_close_in(s:job)
  endif
endfunction

function! s:host.watch(buffer) abort
  let s:listeners[a:buffer] = listener_add(function('s:changed'), a:buffer)
endfunction

function! s:changed(buffer, start, end, added, changes) abort
  for change in a:changes
    call foreword#document#changed(a:buffer, change.lnum - 1, change.end - 1, change.added)
  endfor
endfunction

function! s:host.unwatch(buffer) abort
  call listener_flush(a:buffer)
  call listener_remove(remove(s:listeners, a:buffer))
endfunction

function! s:host.open_box(name, lines, row, column, width) abort
  " A popup belongs to one tab page.
  if index(popup_list(), get(s:boxes, a:name)) < 0
    call self.close_box(a:name)
    let s:boxes[a:name] = popup_create('', {'highlight': 'Pmenu', 'wrap': 0, 'posinvert': 0,
          \ 'zindex': a:name ==# 'list' ? 100 : 50})
  endif
  let box = s:boxes[a:name]
  call popup_settext(box, a:lines)
  call popup_move(box, {'line': a:row, 'col': a:column, 'maxwidth': a:width})
  return box
endfunction

function! s:host.close_box(name) abort
  if has_key(s:boxes, a:name)
    call popup_close(remove(s:boxes, a:name))
  endif
endfunction

function! s:host.show_ghost(text) abort
  if empty(prop_type_get('foreword'))
    call prop_type_add('foreword', {'highlight': 'ForewordGhost'})
  endif
  " Undo can bring back an old property, and Vim would show the new text there too.
  call prop_remove({'type': 'foreword', 'all': 1}, line('w0'), line('w$'))
  call prop_add(line('.'), col('.'), {'type': 'foreword', 'text': a:text})
  let s:ghost = {'buffer': bufnr(), 'line': line('.')}
endfunction

function! s:host.hide_ghost() abort
  if !empty(s:ghost) && bufloaded(s:ghost.buffer)
    let which = {'type': 'foreword', 'bufnr': s:ghost.buffer, 'all': 1}
    " Only an edit of several lines at once calls for a search of the whole buffer.
    if !prop_remove(which, max([1, s:ghost.line - 1]), s:ghost.line + 1)
      call prop_remove(which)
    endif
  endif
  let s:ghost = {}
endfunction
