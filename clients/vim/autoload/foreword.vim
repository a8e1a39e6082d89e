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
  if exists('#foreword_buffer#TextChangedI#<buffer>')
    return
  endif
  augroup foreword_buffer
    autocmd TextChangedI <buffer> call foreword#suggest#typed()
    autocmd CursorMovedI <buffer> call foreword#suggest#moved()
    autocmd CompleteChanged,BufLeave,WinLeave <buffer> call foreword#suggest#hide()
    " When CTRL-C ends Insert mode, Vim 9.0 fires no other event.
    autocmd SafeState <buffer> if mode() !=# 'i' | call foreword#suggest#hide() | endif
    autocmd TextChanged,InsertLeave,BufLeave <buffer> call foreword#document#sync()
    autocmd BufWritePost <buffer> call foreword#document#saved()
    autocmd BufReadPre,BufUnload <buffer> call foreword#document#close(str2nr(expand('<abuf>')))
  augroup END
  augroup foreword_editor
    autocmd!
    autocmd ModeChanged i:* call foreword#suggest#hide()
    autocmd VimResized * call foreword#suggest#hide()
    autocmd VimLeavePre * call foreword#stop()
  augroup END
endfunction

" A buffer is sent only now, so reading a file costs nothing.
function! foreword#begin_insert() abort
  call foreword#attach()
  if exists('#foreword_buffer#TextChangedI#<buffer>')
    call foreword#document#open()
    call foreword#suggest#rest()
  endif
endfunction

function! foreword#stop() abort
  call foreword#suggest#reset()
  call foreword#document#close_all()
  call foreword#server#stop()
endfunction
