" Finds the server. Nothing in the folder or the file that is being edited may have a say in it.

let s:CHECKOUT = fnamemodify(resolve(expand('<sfile>:p')), ':h:h:h:h:h')
let s:chosen = ''

" Reads `serverPath`. That happens only at startup and when the user asks, because sandboxed code,
" from a modeline or a project's settings, can change a variable later.
function! foreword#program#choose() abort
  let s:chosen = s:may_have_read_exrc() ? '' : foreword#settings#get('serverPath')
endfunction

" Vim reads these before any plugin, and unlike Neovim it does not ask first.
function! s:may_have_read_exrc() abort
  return !has('nvim') && &exrc && getcwd() !=# expand('~')
        \ && !empty(filter(['.vimrc', '_vimrc', '.exrc', '_exrc'], {_, name -> filereadable(name)}))
endfunction

" The program's full path, or ''.
function! foreword#program#find() abort
  if empty(s:chosen)
    let folders = split($PATH, has('win32') ? ';' : ':')
    call add(folders, s:CHECKOUT . (has('win32') ? '/.venv/Scripts' : '/.venv/bin'))
    let paths = map(folders, {_, folder -> folder . '/foreword'})
  else
    let paths = [substitute(s:chosen, '^\~\ze[/\\]', {-> expand('~')}, '')]
  endif
  " A relative path would be looked up in the current folder.
  for path in filter(paths, {_, path -> path =~# '^\%(/\|\\\\\|\a:[/\\]\)'})
    if executable(path)
      return exepath(path)
    endif
  endfor
  return ''
endfunction
