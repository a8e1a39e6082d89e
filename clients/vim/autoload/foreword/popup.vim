" Lays out the list. It is not the editor's completion menu, which would take over Enter and the
" arrows and needs a global option changed.

let s:host = foreword#host#get()

function! foreword#popup#show(items, selected) abort
  let [top, left] = win_screenpos(0)
  let cursor_row = top + winline() - 1 + (exists('+winbar') && !empty(&winbar))
  let [above, below] = [cursor_row - 1, &lines - &cmdheight - cursor_row]
  let height = min([len(a:items), &pumheight ? &pumheight : &lines, max([above, below, 1])])
  let first = max([0, a:selected - height + 1])
  let lines = s:lines(a:items)[first : first + height - 1]
  let width = min([strdisplaywidth(lines[0]), &columns])
  " The words stand right under the typed letters.
  let column = left + wincol() - 2 - strdisplaywidth(a:items[0].typed)
  let box = s:host.open_box(lines, height <= below ? cursor_row + 1 : cursor_row - height,
        \ max([1, min([column, &columns - width + 1])]), width)
  call clearmatches(box)
  call matchaddpos('PmenuSel', [a:selected - first + 1], 10, -1, {'window': box})
endfunction

function! s:lines(items) abort
  let words = max(map(copy(a:items), {_, item -> strdisplaywidth(item.text)}))
  let details = max(map(copy(a:items), {_, item -> strdisplaywidth(item.detail)}))
  return map(copy(a:items),
        \ {_, item -> printf(' %-*S  %-*S ', words, item.text, details, item.detail)})
endfunction
