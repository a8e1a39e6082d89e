" Plugin managers and packages look only at the top of a repository. This leads them to the plugin.
let s:folder = expand('<sfile>:p:h:h') . '/clients/vim'
if !exists('g:loaded_foreword')
  let &runtimepath .= ',' . escape(s:folder, ',')
  execute 'source' fnameescape(s:folder . '/plugin/foreword.vim')
endif
