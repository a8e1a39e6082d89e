// Real editors for the test pages. Each sets `text`, which reads the editor's own state.

import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { registerRichText } from "@lexical/rich-text";
import { $getRoot, createEditor } from "lexical";
import { baseKeymap } from "prosemirror-commands";
import { history, undo } from "prosemirror-history";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import { createElement, useState } from "react";
import { createRoot } from "react-dom/client";

function Controlled() {
  const [value, setValue] = useState("");
  window.text = () => value;
  const onChange = (event) => setValue(event.target.value);
  return createElement("textarea", { id: "field", value, onChange });
}

window.editors = {
  react: (place) => createRoot(place).render(createElement(Controlled)),

  prosemirror(place) {
    const plugins = [history(), keymap({ "Mod-z": undo }), keymap(baseKeymap)];
    const state = EditorState.create({ schema, plugins });
    const attributes = { id: "field", style: "white-space: pre-wrap" };
    const view = new EditorView(place, { state, attributes });
    window.text = () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n");
  },

  lexical(place) {
    const editor = createEditor({ onError: reportError });
    Object.assign(place, { id: "field", contentEditable: "true" });
    editor.setRootElement(place);
    registerRichText(editor);
    registerHistory(editor, createEmptyHistoryState(), 1000);
    window.text = () => editor.getEditorState().read(() => $getRoot().getTextContent());
  },
};
