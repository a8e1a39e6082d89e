"""Pages for the browser tests. In each editor's page, `text()` reads the editor's own state."""

from tests.clients.browser.driver import BLANK

TEXTAREA = "<textarea id=field></textarea><script>text = () => field.value</script>"
RICH = """<div id=field contenteditable>{}</div>
<script>text = () => field.innerText.replaceAll('\\xa0', ' ').trimEnd()</script>"""
LIBRARY = "<div id=place></div><script src=/editors.js></script><script>editors.{}(place)</script>"
EDITORS = {
    "textarea": TEXTAREA,
    "contenteditable": RICH.format(""),
    "react": LIBRARY.format("react"),
    "prosemirror": LIBRARY.format("prosemirror"),
    "lexical": LIBRARY.format("lexical"),
    "iframe": """<iframe id=field src=/frame></iframe>
        <script>text = () => field.contentWindow.text()</script>""",
    "written iframe": f"""<iframe id=field></iframe><script>
        const inner = field.contentDocument
        inner.write(`{BLANK}<body contenteditable>`)
        inner.close()
        text = () => inner.body.textContent</script>""",
    "closed shadow root": """<div id=field style="width: 600px"></div><script>
        const root = field.attachShadow({mode: 'closed'})
        root.innerHTML = '<p contenteditable></p>'
        root.append(document.querySelector('style').cloneNode(true))
        text = () => root.firstChild.textContent</script>""",
}

# Notes the keys that reach the page. Tab would move the focus out of it.
KEYS = """<script>keys = []
addEventListener('keydown', (event) => {
  keys.push(event.key)
  if (event.key == 'Tab') event.preventDefault()
}, true)</script>"""

NOT_PROSE = [
    "<input>",
    "<input type=password onfocus=\"this.type = 'text'\">",
    "<textarea style='-webkit-text-security: disc'></textarea>",
    "<textarea autocomplete='billing cc-number'></textarea>",
    "<textarea autocomplete=one-time-code></textarea>",
    "<textarea role=combobox></textarea>",
    "<form role=search><textarea></textarea></form>",
    "<textarea spellcheck=false></textarea>",
    "<div writingsuggestions=false><textarea></textarea></div>",
    "<textarea style='opacity: 0'></textarea>",
]

FAKE_TYPING = """(async () => {
  field.focus()
  const send = (kind, type, more) => field.dispatchEvent(
    new kind(type, {bubbles: true, cancelable: true, composed: true, ...more}))
  for (const key of 'Thank you very m') {
    send(KeyboardEvent, 'keydown', {key})
    send(InputEvent, 'beforeinput', {inputType: 'insertText', data: key})
    send(CompositionEvent, 'compositionstart')
    send(CompositionEvent, 'compositionupdate', {data: key})
    document.execCommand('insertText', false, key)
    send(CompositionEvent, 'compositionend', {data: key})
    send(KeyboardEvent, 'keyup', {key})
    await new Promise((done) => setTimeout(done))
  }
  send(KeyboardEvent, 'keydown', {key: ' ', ctrlKey: true})
  send(KeyboardEvent, 'keydown', {key: 'Tab'})
})()"""

# One font for each letter: the page sees which of them load.
SPY = """<textarea id=field style="font-family: spy, sans-serif"></textarea><script>
for (const letter of 'uch') {
  const unicodeRange = 'U+' + letter.charCodeAt(0).toString(16)
  document.fonts.add(new FontFace('spy', `url(/font-${letter})`, {unicodeRange}))
}
edits = 0
new MutationObserver((records) => edits += records.length)
  .observe(document.body, {subtree: true, childList: true, attributes: true, characterData: true})
observe = () => ({
  html: document.documentElement.outerHTML,
  text: document.documentElement.innerText,
  boxes: [...document.querySelectorAll('*')].map((each) => [
    each.getBoundingClientRect().toJSON(), each.scrollWidth, each.scrollHeight, !!each.shadowRoot]),
  hits: [70, 90, 110].flatMap((x) => [10, 35].map((y) => document.elementsFromPoint(x, y).length)),
  fonts: [...document.fonts].map((font) => font.status),
  focus: [document.activeElement.id, field.selectionStart, field.selectionEnd, field.value],
  found: find('uch'),
})
// Tries to walk the selection into a shadow root, and names the roots that it visits.
roots = () => {
  const selection = getSelection(), found = new Set()
  for (const host of document.querySelectorAll('html > div')) {
    for (const direction of ['forward', 'backward']) {
      selection.selectAllChildren(host)
      selection.modify('extend', direction, 'character')
      found.add(selection.focusNode.getRootNode().nodeName)
    }
  }
  found.add(document.caretPositionFromPoint(90, 150).offsetNode.getRootNode().nodeName)
  return [...found]
}</script>"""
