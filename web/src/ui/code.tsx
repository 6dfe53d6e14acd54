// A Lua editor as a component.
import type { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAttempt } from "./hooks";

interface Props {
  label: string;
  text: string;
  onChange(text: string): void;
  onSave?(): void;
}

/** Give it a new key for each file, so that undoing never reaches into another. */
export function Code(props: Props) {
  const attempt = useAttempt();
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const handing = useRef(false);
  const [editor, setEditor] = useState<EditorView>();
  useEffect(() => {
    const opening = attempt(import("./editor")).then((loaded) => {
      if (!loaded || !host.current) return undefined;
      const view = loaded.openEditor(host.current, {
        ...latest.current,
        changed: (text) => !handing.current && latest.current.onChange(text),
        save: () => latest.current.onSave?.(),
      });
      setEditor(view);
      return view;
    });
    return () => void opening.then((view) => view?.destroy());
  }, []);
  // It runs with the render: any later, and a key pressed since would be undone.
  useLayoutEffect(() => {
    if (!editor || editor.state.doc.eq(editor.state.toText(props.text))) return;
    handing.current = true;
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: props.text } });
    handing.current = false;
  }, [editor, props.text]);
  return <div ref={host} class="code" />;
}
