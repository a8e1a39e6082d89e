" Foreword finishes your words as you write. See :help foreword.
if exists('g:loaded_foreword') || &compatible
  finish
endif
let g:loaded_foreword = 1

if !has('nvim-0.10') && !(has('patch-9.0.0') && has('job') && has('popupwin'))
  command -nargs=* Foreword echo 'Foreword needs Neovim 0.10, or Vim 9.0 with +job and +popupwin.'
  finish
endif

call foreword#program#choose()

command -nargs=* -complete=customlist,foreword#command#complete Foreword
      \ call foreword#command#run(<q-args>)

inoremap <Plug>(foreword-accept) <Cmd>call foreword#suggest#act('accept')<CR>
inoremap <Plug>(foreword-accept-word) <Cmd>call foreword#suggest#act('accept-word')<CR>
for s:number in range(1, 9)
  execute printf('inoremap <Plug>(foreword-accept-%d) <Cmd>call foreword#suggest#take(%d)<CR>',
        \ s:number, s:number - 1)
endfor
inoremap <Plug>(foreword-next) <Cmd>call foreword#suggest#act('next')<CR>
inoremap <Plug>(foreword-previous) <Cmd>call foreword#suggest#act('previous')<CR>
inoremap <Plug>(foreword-dismiss) <Cmd>call foreword#suggest#act('dismiss')<CR>
inoremap <Plug>(foreword-suggest) <Cmd>call foreword#suggest#invoke()<CR>
nnoremap <Plug>(foreword-toggle) <Cmd>Foreword toggle<CR>

augroup foreword
  autocmd BufEnter,FileType,DirChanged * call foreword#attach()
  autocmd InsertEnter * call foreword#begin_insert()
augroup END

" A plugin manager may load this after the first file.
if v:vim_did_enter
  call foreword#attach()
endif
