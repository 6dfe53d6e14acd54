// The client's own question, over all else. Nothing behind it can be changed until it is answered.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Query } from "../play/dialog";
import { useGame } from "./hooks";
import { Button, Form, Labelled, textIn } from "./parts";

function Shown({ query }: { query: Query }) {
  const { dialog } = useGame();
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = element.current;
    shown?.showModal();
    shown?.querySelector("input")?.select();
    return () => shown?.close();
  }, [query]);
  return (
    <dialog
      ref={element}
      class="card dialog"
      aria-label={query.text}
      onCancel={() => dialog.close()}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <Form onSubmit={(data) => dialog.close({ answer: "safe", name: textIn(data, "name").trim() })}>
        <p>{query.text}</p>
        {query.name !== undefined && (
          <Labelled label="New name">
            <input name="name" defaultValue={query.name} autocomplete="off" required />
          </Labelled>
        )}
        {/* The first button takes the focus, so the dangerous one is last. */}
        <div class="chips">
          {query.safe && (
            <button type="submit" class="primary">
              {query.safe}
            </button>
          )}
          <Button onClick={() => dialog.close()}>Cancel</Button>
          {query.danger && (
            <Button kind="danger" onClick={() => dialog.close({ answer: "danger", name: "" })}>
              {query.danger}
            </Button>
          )}
        </div>
      </Form>
    </dialog>
  );
}

export function OpenDialog() {
  const query = useGame().dialog.query.value;
  return query ? <Shown key={query.text} query={query} /> : null;
}
