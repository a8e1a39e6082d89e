" The one server of this editor: its life, its settings, and requests to it.

let s:host = foreword#host#get()
let s:LOG_LINES = 20
let s:SHUTDOWN_SECONDS = 1.0

" 'idle', 'running', or 'failed' until the user restarts it.
let s:state = 'idle'
" Counts the starts, so that the end of an old server is not taken for the death of this one.
let s:run = 0
let s:last_id = 0
let s:callbacks = {}
let s:sent_settings = v:null
let s:has_edits = 0
let s:log = []

function! foreword#server#is_running() abort
  return s:state ==# 'running'
endfunction

function! foreword#server#log() abort
  return s:log
endfunction

function! foreword#server#start() abort
  if s:state !=# 'idle'
    return foreword#server#is_running()
  endif
  let s:run += 1
  let [s:sent_settings, s:had_folder, s:has_edits, s:log] = [v:null, 0, 0, []]
  let program = foreword#program#find()
  " Set first: a server that dies at once can be reported before start() returns.
  let s:state = 'running'
  if empty(program) || !s:host.start([program, 'serve'], s:run)
    let s:state = 'failed'
    call foreword#message#warn('no server. See :help foreword-install')
    return 0
  elseif !foreword#server#is_running()
    return 0
  endif
  " The server reads in order, so nothing waits for this reply. Were edits held back until it
  " came, a quick :wq would lose them. UTF-32 is what strchars() counts.
  " The server trusts a sync folder that it is started with, and wants a later one confirmed.
  let options = filter(copy(foreword#settings#for_server()), 'v:key ==# "personal.syncFolder"')
  let s:folder = s:working_folder()
  call s:request('initialize', {'processId': getpid(), 'rootUri': s:folder.uri,
        \ 'workspaceFolders': [s:folder], 'initializationOptions': options,
        \ 'capabilities': {'general': {'positionEncodings': ['utf-32']},
        \                  'experimental': {'forewordPlugin': v:true},
        \                  'workspace': {'workspaceFolders': v:true}}}, {_ -> 0})
  call s:host.notify('initialized', {})
  call s:send_settings()
  call foreword#command#welcome#offer()
  return 1
endfunction

" The working directory is the workspace, whose names and terms the server offers.
function! foreword#server#follow_folder() abort
  if foreword#server#is_running() && s:folder !=# s:working_folder()
    let [event, s:folder] = [{'removed': [s:folder]}, s:working_folder()]
    let event.added = [s:folder]
    call foreword#server#notify('workspace/didChangeWorkspaceFolders', {'event': event})
  endif
endfunction

function! s:working_folder() abort
  return {'uri': foreword#buffer#uri_of_path(getcwd()), 'name': fnamemodify(getcwd(), ':t')}
endfunction

" A server that is slow to answer still saves what it has read, once its input closes.
function! foreword#server#stop() abort
  let s:run += 1
  if foreword#server#is_running()
    if s:has_edits
      call foreword#server#await('shutdown', v:null, s:SHUTDOWN_SECONDS)
    endif
    call s:host.stop()
  endif
  let [s:state, s:callbacks] = ['idle', {}]
endfunction

function! foreword#server#notify(method, params) abort
  if foreword#server#is_running()
    call s:send_settings()
    call s:host.notify(a:method, a:params)
    let s:has_edits = s:has_edits || a:method ==# 'textDocument/didChange'
  endif
endfunction

" The callback gets the whole reply, which has a 'result' or an 'error'.
function! foreword#server#request(method, params, Callback) abort
  if foreword#server#is_running()
    call s:send_settings()
    call s:request(a:method, a:params, a:Callback)
  endif
endfunction

" The reply, or {} if none came in time. Never for use while the user types.
function! foreword#server#await(method, params, seconds) abort
  let [reply, started] = [{}, reltime()]
  call foreword#server#request(a:method, a:params, {got -> extend(reply, got)})
  while empty(reply) && foreword#server#is_running() && reltimefloat(reltime(started)) < a:seconds
    sleep 5m
  endwhile
  return reply
endfunction

function! s:request(method, params, Callback) abort
  let s:last_id += 1
  let s:callbacks[s:last_id] = a:Callback
  call s:host.request(a:method, a:params, s:last_id)
endfunction

" Vim cannot watch a variable, so the settings are compared before each message.
function! s:send_settings() abort
  let settings = foreword#settings#for_server()
  if settings isnot s:sent_settings
    " The folder that the server was started with stays in force unless it is overridden.
    let s:had_folder = s:had_folder || has_key(settings, 'personal.syncFolder')
    let s:sent_settings = settings
    let settings = extend(s:had_folder ? {'personal.syncFolder': ''} : {}, settings)
    call s:host.notify('workspace/didChangeConfiguration', {'settings': {'foreword': settings}})
  endif
endfunction

" The rest is called by the host.

function! foreword#server#replied(id, reply) abort
  if has_key(s:callbacks, a:id)
    call call(remove(s:callbacks, a:id), [a:reply])
  endif
endfunction

function! foreword#server#notified(method, params) abort
  if a:method ==# 'window/showMessage'
    call foreword#message#warn(substitute(a:params.message, '^Foreword:\= ', '', ''))
  endif
endfunction

function! foreword#server#logged(line) abort
  call add(s:log, a:line)
  if len(s:log) > s:LOG_LINES
    call remove(s:log, 0)
  endif
endfunction

function! foreword#server#exited(run) abort
  if a:run == s:run
    let [s:state, s:callbacks] = ['failed', {}]
    call foreword#suggest#reset()
    call foreword#document#close_all()
    call foreword#message#warn('server died. Run :Foreword restart')
  endif
endfunction
