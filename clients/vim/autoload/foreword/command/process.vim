" Starts a program and hands over its output by lines. Each editor has its own functions for that.

" Returns a function that stops the program. `OnExit` gets the exit status, after the last line.
function! foreword#command#process#start(command, OnOutput, OnError, OnExit) abort
  if has('nvim')
    let job = jobstart(a:command, {'stdin': 'null', 'on_exit': {_, status -> a:OnExit(status)},
          \ 'on_stdout': function('s:split', [[''], a:OnOutput]),
          \ 'on_stderr': function('s:split', [[''], a:OnError])})
    return {-> jobstop(job)}
  endif
  " The end of the output and the exit status arrive in either order.
  let events = []
  let job = v:null
  let Ended = {-> len(add(events, 1)) == 2 ? a:OnExit(job_info(job).exitval) : 0}
  let job = job_start(a:command, {'in_io': 'null', 'close_cb': Ended, 'exit_cb': Ended,
        \ 'out_cb': {_, line -> a:OnOutput(line)}, 'err_cb': {_, line -> a:OnError(line)}})
  return {-> job_stop(job)}
endfunction

" Neovim's first piece continues the last line, and its last piece is not yet a whole one.
function! s:split(unfinished, OnLine, job, pieces, stream) abort
  let lines = [a:unfinished[0] . a:pieces[0]] + a:pieces[1:]
  let a:unfinished[0] = remove(lines, -1)
  for line in lines
    call a:OnLine(line)
  endfor
endfunction
