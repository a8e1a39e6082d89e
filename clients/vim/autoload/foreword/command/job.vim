" Runs a long `foreword` command beside the editor, one at a time, and shows how far it is. Running
" servers pick up its work by themselves.

let s:RESULT_SECONDS = 15

" {'title', 'stage', 'output', 'errors', 'Stop'} of the one that runs.
let s:job = {}
let s:result = []

function! foreword#command#job#start(title, arguments) abort
  if !empty(s:job)
    throw printf('Foreword: still busy %s. :Foreword cancel stops that.', s:job.title)
  endif
  let program = foreword#program#find()
  if empty(program)
    throw 'Foreword: no server. See :help foreword-install'
  endif
  let job = {'title': a:title, 'stage': '', 'output': [], 'errors': []}
  let job.Stop = foreword#command#process#start([program] + a:arguments,
        \ {line -> add(job.output, trim(line))}, function('s:progressed', [job]), function('s:ended', [job]))
  let [s:job, s:result] = [job, []]
  call s:show()
  " A longer reply would bring up the hit-enter prompt.
  return 'started. You can go on writing.'
endfunction

function! foreword#command#job#cancel() abort
  if empty(s:job)
    throw 'Foreword: nothing is running.'
  endif
  let [job, s:job] = [s:job, {}]
  call job.Stop()
  call foreword#message#notice#close()
  return 'stopped.'
endfunction

" What is running, or how the last one ended.
function! foreword#command#job#report() abort
  return empty(s:job) ? s:result : [s:job.title . '... ' . s:job.stage]
endfunction

" Standard error has the stages, then any warnings and the error, which may have several lines.
function! s:progressed(job, line) abort
  if a:line =~# '^\%(Error\|Traceback\)' || !empty(a:job.errors)
    call add(a:job.errors, a:line)
  elseif a:line =~# '^Warning'
    call add(a:job.output, a:line)
  elseif a:job is s:job && a:line =~# '\S'
    " A download's own bar redraws its line with carriage returns.
    let a:job.stage = matchstr(trim(a:line), '[^\r]*$')
    call s:show()
  endif
endfunction

function! s:ended(job, status) abort
  if a:job is s:job
    let outcome = (a:status ? 'failed while ' : 'finished ') . a:job.title . '.'
    let errors = a:status && empty(a:job.errors) ? [a:job.stage] : a:job.errors
    let [s:job, s:result] = [{}, filter([outcome] + errors + a:job.output, '!empty(v:val)')]
    call s:show(s:RESULT_SECONDS)
  endif
endfunction

function! s:show(seconds = 0) abort
  let [first; rest] = foreword#command#job#report()
  call foreword#message#notice#show(['Foreword: ' . first] + rest, a:seconds)
endfunction
