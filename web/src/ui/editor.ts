// CodeMirror, set up for Lua. It is a bundle of its own, fetched when an editor is first opened.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";

export interface Editing {
  label: string;
  text: string;
  changed(text: string): void;
  save(): void;
}

const FILL = EditorView.theme({ "&": { height: "100%", fontSize: "14px" }, "&.cm-focused": { outline: "none" } });

/** In a shadow root CodeMirror adopts its style sheets. Elsewhere it writes a style element, which the page's policy forbids. */
export function openEditor(host: HTMLElement, { label, text, changed, save }: Editing): EditorView {
  const saveKey = () => {
    save();
    return true;
  };
  return new EditorView({
    doc: text,
    parent: host.attachShadow({ mode: "open" }),
    extensions: [
      lineNumbers(),
      highlightActiveLine(),
      EditorView.lineWrapping,
      history(),
      indentOnInput(),
      bracketMatching(),
      StreamLanguage.define(lua),
      oneDark,
      FILL,
      keymap.of([{ key: "Mod-s", preventDefault: true, run: saveKey }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
    ],
  });
}
