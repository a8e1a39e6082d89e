" The kinds of prose that the server can read, from the list that it uses itself.

let s:FILE = fnamemodify(resolve(expand('<sfile>:p')), ':h:h:h:h:h')
      \ . '/engine/foreword/data/markups.json'
" For a copy of the plugin's folder without the rest of the repository.
let s:BASICS = [{'languageIds': ['markdown', 'text', 'tex', 'plaintex', 'rst', 'mail', 'gitcommit'],
      \          'suffixes': []}]
let s:MARKUPS = filereadable(s:FILE) ? values(json_decode(join(readfile(s:FILE)))) : s:BASICS
let s:SUFFIXES = flatten(map(copy(s:MARKUPS), 'v:val.suffixes'))
" What the editor may call a file whose kind it does not know. Vim 9.0 takes Typst for SQL.
let s:GUESSES = ['', 'conf', 'sql']

function! foreword#markups#filetypes() abort
  return flatten(map(copy(s:MARKUPS), 'v:val.languageIds'))
endfunction

" Whether this is prose by its name, though the editor has no filetype for it.
function! foreword#markups#is_unknown_prose(name, filetype) abort
  return index(s:GUESSES, a:filetype) >= 0
        \ && index(s:SUFFIXES, '.' . tolower(fnamemodify(a:name, ':e'))) >= 0
endfunction
