" Ties the editor's events to the rest. Only prose buffers get any.

" Whether a suggestion is on the screen and fits the text. For the user's own mappings.
function! foreword#visible() abort
  return foreword#suggest#is_current()
endfunction

function! foreword#attach() abort
  if !empty(foreword#buffer#refusal()) || !foreword#settings#get('enabled')
    return
  endif
  call foreword#server#start()
  call foreword#server#follow_folder()
  if exists('#foreword_buffer#TextChangedI#<buffer>')
    return
  endif
  augroup foreword_buffer
    autocmd TextChangedI <buffer> call foreword#suggest#typed()
    autocmd CursorMovedI <buffer> call foreword#suggest#moved()
    autocmd TextChangedI,CursorMovedI <buffer> call foreword#keys#space#moved()
    autocmd CompleteChanged <buffer> call foreword#suggest#hide()
    autocmd BufLeave,WinLeave <buffer> call s:withdraw()
    " When CTRL-C ends Insert mode, Vim 9.0 fires no other event.
    autocmd SafeState <buffer> if mode() !=# 'i' | call s:withdraw() | endif
    autocmd TextChanged,InsertLeave,BufLeave <buffer> call foreword#document#sync()
    autocmd BufWritePost <buffer> call foreword#document#saved()
  augroup END
  augroup foreword_editor
    autocmd!
    autocmd ModeChanged i:* call foreword#suggest#hide()
    autocmd ModeChanged i*:[^i]* call s:withdraw()
    autocmd VimResized * call foreword#suggest#hide()
    autocmd VimLeavePre * call foreword#stop()
  augroup END
endfunction

function! s:withdraw() abort
  call foreword#suggest#hide()
  call foreword#keys#give_back()
endfunction

" Buffers are sent only now, so reading a file costs nothing.
function! foreword#begin_insert() abort
  call foreword#attach()
  if exists('#foreword_buffer#TextChangedI#<buffer>')
    if !empty(foreword#document#open())
      call foreword#document#open_others()
    endif
    call foreword#suggest#rest()
    " A completion plugin may itself be loaded by this event.
    call timer_start(0, {-> foreword#rival#meet()})
  endif
endfunction

function! foreword#stop() abort
  call foreword#suggest#reset()
  call foreword#document#close_all()
  call foreword#server#stop()
endfunction
