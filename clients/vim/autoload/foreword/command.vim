" :Foreword and its completion.

let s:PATIENCE_SECONDS = 60
let s:SWITCH = ['true', 'false']

" What :Foreword set completes. A test compares it with the server's schema.
let s:CHOICES = {
      \ 'autoSpace': s:SWITCH, 'disabledIn': [], 'learning.applications': [],
      \ 'projectWords': s:SWITCH, 'shortcuts': [], 'words': [],
      \ 'backoffFactor': [], 'collocates': [], 'discount': [],
      \ 'display': ['popup', 'ghost', 'both'],
      \ 'enabled': s:SWITCH, 'filetypes': [], 'learning.enabled': s:SWITCH, 'learning.exclude': [],
      \ 'mappings': s:SWITCH, 'maxSuggestions': [], 'model': [], 'neural.budgetMs': [],
      \ 'neural.enabled': s:SWITCH, 'openThreshold': [], 'order': [], 'personal.maxEntries': [],
      \ 'personal.priority': ['always', 'habits', 'blend'], 'personal.syncFolder': [],
      \ 'phrases.maxWords': [], 'phrases.threshold': [], 'profanityFilter': s:SWITCH,
      \ 'punctuation': s:SWITCH, 'repeatPenalty': [], 'sampling.enabled': s:SWITCH,
      \ 'sampling.seed': [], 'serverPath': [], 'stopWordPenalty': [], 'topWeight': [],
      \ 'typos': s:SWITCH, 'smoothing': ['kneser-ney', 'katz', 'stupid-backoff', 'simple-backoff',
      \                                  'good-turing', 'interpolated']}

let s:SUBCOMMANDS = {'language': ['add', 'list', 'remove'], 'neural': ['install']}

" Each takes the rest of the command line, and returns what to tell the user.
let s:verbs = {}

function! foreword#command#run(line) abort
  let line = empty(a:line) ? 'status' : trim(a:line)
  let [verb, argument] = matchlist(line, '\(\S*\)\s*\(.*\)')[1:2]
  try
    if !has_key(s:verbs, verb)
      throw printf('Foreword: there is no "%s". Try %s.', verb, join(sort(keys(s:verbs)), ', '))
    endif
    " Edits so far belong under the settings that held when they were made.
    call foreword#document#sync()
    let answer = s:verbs[verb](argument)
    redraw
    echo 'Foreword: ' . answer
  catch /^Foreword: /
    echohl ErrorMsg
    echomsg v:exception
    echohl None
  endtry
endfunction

function! foreword#command#complete(lead, line, cursor) abort
  let words = split(matchstr(strpart(a:line, 0, a:cursor), '\C\<For\a*\s\+\zs.*'), '\s\+', 1)[:-2]
  if empty(words)
    let choices = sort(keys(s:verbs))
  elseif words[0] ==# 'learn' && a:lead !~# '^-'
    return map(getcompletion(a:lead, 'file'), 'fnameescape(v:val)')
  elseif words[0] ==# 'learn'
    let choices = ['--encoding', '--from']
  elseif words ==# ['set']
    let choices = sort(keys(s:CHOICES))
  else
    let name = join(words[0] ==# 'set' ? words[1:] : words)
    let choices = get(s:SUBCOMMANDS, name, get(s:CHOICES, name, []))
  endif
  return filter(copy(choices), {_, choice -> stridx(choice, a:lead) == 0})
endfunction

function! s:verbs.on(_) abort
  call s:change('enabled', v:true)
  let refusal = foreword#buffer#refusal()
  return empty(refusal) ? 'on.' : 'on, but not in this buffer: ' . refusal . '.'
endfunction

function! s:verbs.off(_) abort
  call s:change('enabled', v:false)
  return 'off.'
endfunction

function! s:verbs.toggle(_) abort
  return foreword#settings#get('enabled') ? self.off('') : self.on('')
endfunction

function! s:verbs.display(mode) abort
  let other = foreword#settings#get('display') ==# 'popup' ? 'ghost' : 'popup'
  return self.set('display ' . (empty(a:mode) ? other : a:mode))
endfunction

function! s:verbs.set(assignment) abort
  if empty(a:assignment)
    return json_encode(foreword#settings#all())
  endif
  let [name, text] = matchlist(a:assignment, '^\([^ =]*\)[ =]*\(.*\)')[1:2]
  if !has_key(s:CHOICES, name)
    throw printf('Foreword: there is no setting "%s".', name)
  endif
  let choices = s:CHOICES[name]
  if !empty(text) && !empty(choices) && index(choices, text) < 0
    throw printf('Foreword: %s can be %s.', name, join(choices, ', '))
  endif
  call s:change(name, s:parse(text))
  if name ==# 'serverPath'
    return self.restart('')
  endif
  if foreword#server#is_running()
    " A request carries the change, so that the server objects now and not at the next key.
    call s:execute('status')
  endif
  let objection = foreword#message#take_unshown()
  if !empty(objection)
    throw 'Foreword: ' . objection
  endif
  return empty(text) ? name . ' is no longer set.' : printf('%s is %s.', name, text)
endfunction

function! s:verbs.pause(_) abort
  call s:execute('pause')
  return 'learning is paused in all editors.'
endfunction

function! s:verbs.resume(_) abort
  call s:execute('resume')
  return 'learning is resumed.'
endfunction

function! s:verbs.forget(word) abort
  let word = s:word(a:word)
  return printf(s:execute('forget', word) ? '"%s" is forgotten.' : '"%s" was not known.', word)
endfunction

function! s:verbs.allow(word) abort
  let word = s:word(a:word)
  call s:execute('allow', word)
  return printf('"%s" is allowed.', word)
endfunction

function! s:verbs.add(word) abort
  let word = s:word(a:word)
  call s:execute('addWord', word)
  return printf('"%s" is added.', word)
endfunction

function! s:verbs.remove(word) abort
  let word = s:word(a:word)
  call s:execute('removeWord', word)
  return printf('"%s" is removed.', word)
endfunction

function! s:verbs.neural(line) abort
  let arguments = s:arguments(a:line)
  if get(arguments, 0, '') !=# 'install'
    throw 'Foreword: ":Foreword neural install" downloads a larger model (270 MB).'
  endif
  return foreword#command#job#start('installing the neural model', ['neural'] + arguments)
endfunction

function! s:verbs.language(line) abort
  let arguments = s:arguments(a:line)
  let titles = {'add': 'adding a language', 'list': 'listing languages',
        \ 'remove': 'removing a language'}
  if !has_key(titles, get(arguments, 0, ''))
    throw 'Foreword: try "language add de", "language list" or "language remove de".'
  endif
  return foreword#command#job#start(titles[arguments[0]], ['language'] + arguments)
endfunction

function! s:verbs.cancel(_) abort
  return foreword#command#job#cancel()
endfunction

function! s:verbs.learn(line) abort
  if empty(a:line)
    return s:learn_buffer()
  endif
  let arguments = ['profile', 'learn'] + s:arguments(a:line)
  " The command line would see only the limits of config.toml.
  for [name, value] in items(foreword#settings#for_server())
    if name ==# 'learning.exclude' || name ==# 'personal.maxEntries'
      call add(arguments, '--set=' . name . '=' . json_encode(value))
    endif
  endfor
  return foreword#command#job#start('learning your writing', arguments)
endfunction

function! s:learn_buffer() abort
  if !empty(foreword#buffer#refusal())
    throw 'Foreword: this buffer is not learned: ' . foreword#buffer#refusal() . '.'
  endif
  call foreword#attach()
  return printf('learned %d words.', s:execute('learnFile', foreword#document#open()))
endfunction

function! s:verbs.restart(_) abort
  call foreword#stop()
  call foreword#program#choose()
  call s:execute('status')
  return 'the server is running.'
endfunction

function! s:verbs.status(_) abort
  let lines = ['the server is not running. See :help foreword-trouble']
  if foreword#server#start()
    let status = s:execute('status', foreword#buffer#uri())
    let lines = [
          \ printf('%s, learning %s', status.enabled ? 'on' : 'off', status.learning),
          \ printf('%d words learned, %d keys saved', status.wordsLearned, status.keysSaved),
          \ 'Model: ' . status.model . ', ' . status.smoothing,
          \ 'Neural model: ' . s:neural(status),
          \ 'Profile: ' . status.profile]
  endif
  let [refusal, rival] = [foreword#buffer#refusal(), foreword#rival#name()]
  call add(lines, 'Display: ' . foreword#settings#get('display')
        \ . (empty(rival) ? '' : printf(' (%s %s)', rival,
        \   foreword#rival#shows_our_words() ? 'shows the list' : 'has the popup')))
  if !empty(refusal)
    call add(lines, 'Not in this buffer: ' . refusal)
  endif
  let lines += map(copy(foreword#command#job#report()), {_, text -> 'Job: ' . text})
  let lines += map(copy(foreword#message#history()), {_, text -> 'Message: ' . text})
  let lines += map(copy(foreword#server#log()), {_, text -> 'Log: ' . text})
  return join(lines, "\n  ")
endfunction

function! s:neural(status) abort
  if !a:status.neuralInstalled && get(a:status, 'neuralAvailable')
    return (a:status.neural ? 'small' : 'none')
          \ . '. ":Foreword neural install" downloads 270 MB'
  endif
  return a:status.neural ? 'in use' : a:status.neuralInstalled ? 'installed, but not in use'
        \ : 'none can run here. "foreword doctor" says why'
endfunction

function! s:change(name, value) abort
  call foreword#settings#update({a:name: a:value})
  call foreword#suggest#hide()
  call foreword#attach()
endfunction

" JSON if it looks like that, and otherwise plain text.
function! s:parse(text) abort
  if a:text !~# '^\%(true\|false\|-\=\d\+\%(\.\d\+\)\=\|[[{].*\)$'
    return empty(a:text) ? v:null : a:text
  endif
  try
    return json_decode(a:text)
  catch
    throw 'Foreword: write a list as ["one", "two"], and shortcuts as {"name": "text"}.'
  endtry
endfunction

" Split at spaces that have no backslash before them, with ~, % and wildcards filled in.
function! s:arguments(line) abort
  let arguments = []
  for word in split(a:line, '\\\@<!\s\+')
    let paths = word =~# '^[~%]\|[*?\\]' ? glob(word, 1, 1) : []
    let arguments += empty(paths) ? [substitute(word, '\\ ', ' ', 'g')] : paths
  endfor
  return arguments
endfunction

" The given word, or the one under the cursor with its apostrophes and hyphens.
function! s:word(given) abort
  let pattern = "\\%<" . (col('.') + 1) . "c\\k\\+\\%(['\u2019-]\\k\\+\\)*\\%>" . col('.') . 'c'
  let word = empty(a:given) ? matchstr(getline('.'), pattern) : a:given
  if empty(word)
    throw 'Foreword: name a word, or put the cursor on one.'
  endif
  return word
endfunction

function! s:execute(name, ...) abort
  if !foreword#server#start()
    throw 'Foreword: the server is not running. See :help foreword-trouble'
  endif
  let params = {'command': 'foreword.' . a:name, 'arguments': a:000}
  let reply = foreword#server#await('workspace/executeCommand', params, s:PATIENCE_SECONDS)
  if empty(reply)
    throw 'Foreword: the server did not answer. See :help foreword-trouble'
  elseif has_key(reply, 'error')
    throw 'Foreword: ' . reply.error.message
  endif
  return get(reply, 'result', v:null)
endfunction
