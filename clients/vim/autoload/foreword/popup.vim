" Lays out the list. It is not the editor's completion menu, which would take over Enter and the
" arrows and needs a global option changed.

let s:host = foreword#host#get()

" The width of " 1 ", before each word.
let s:MARGIN = 3

" With -1 as `selected`, no item is marked.
function! foreword#popup#show(items, selected) abort
  let [top, left] = win_screenpos(0)
  let cursor_row = top + winline() - 1 + (exists('+winbar') && !empty(&winbar))
  let [above, below] = [cursor_row - 1, &lines - &cmdheight - cursor_row]
  let height = min([len(a:items), &pumheight ? &pumheight : &lines, max([above, below, 1])])
  let first = max([0, a:selected - height + 1])
  let lines = s:lines(a:items)[first : first + height - 1]
  let width = min([strdisplaywidth(lines[0]), &columns])
  " The words stand right under the place where they would go.
  let start = left + wincol() - 1 - strdisplaywidth(a:items[0].typed) + (a:items[0].text =~# '^ ')
  let box = s:host.open_box('list', lines,
        \ height <= below ? cursor_row + 1 : cursor_row - height,
        \ max([1, min([start - s:MARGIN, &columns - width + 1])]), width)
  call clearmatches(box)
  if a:selected >= 0
    call matchaddpos('PmenuSel', [a:selected - first + 1], 10, -1, {'window': box})
  endif
endfunction

function! s:lines(items) abort
  let labels = max(map(copy(a:items), {_, item -> strdisplaywidth(item.label)}))
  let details = max(map(copy(a:items), {_, item -> strdisplaywidth(item.detail)}))
  return map(copy(a:items), {at, item ->
        \ printf(' %1s %-*S  %-*S ', at < 9 ? at + 1 : '', labels, item.label, details, item.detail)})
endfunction
