// Brings a drawing in from an editor, by way of the server, which makes it one that a design may carry.
import { useRef, useState } from "preact/hooks";
import { call, sentenceOf } from "../../net/http";
import { freeName } from "../../play/bench";
import { useGame } from "../hooks";
import { Button } from "../parts";

interface Tidied {
  svg: string;
  dropped: string[];
  changed: boolean;
}

export interface Drawings {
  busy: boolean;
  refusal?: string;
  /** What the last import made. */
  tidied?: Tidied;
  add(svg: string): void;
  /** The result replaces the surface with that id, or else is added. */
  bringIn(drawing: Blob | string, replacing?: string): Promise<void>;
}

export const isWholeDrawing = (text: string) => /^\s*<.*<\/(?:\w+:)?svg>\s*$/s.test(text);

export function useDrawings(): Drawings {
  const { bench } = useGame();
  const [state, setState] = useState<Pick<Drawings, "busy" | "refusal" | "tidied">>({ busy: false });
  const carried = () => bench.design.peek().Materials ?? [];
  const add = (Svg: string) => {
    const taken = carried().map(({ Id }) => Id);
    bench.change({ Materials: [...carried(), { Id: freeName("surface", taken), Svg }] });
  };
  const bringIn = async (body: Blob | string, replacing?: string) => {
    setState({ busy: true });
    try {
      const tidied = await call<Tidied>("/designs/tidy-svg", { body });
      if (carried().some(({ Id }) => Id === replacing)) {
        bench.change({ Materials: carried().map((each) => (each.Id === replacing ? { ...each, Svg: tidied.svg } : each)) });
      } else if (!carried().some(({ Svg }) => Svg === tidied.svg)) add(tidied.svg);
      setState({ busy: false, tidied });
    } catch (thrown) {
      setState({ busy: false, refusal: sentenceOf(thrown) });
    }
  };
  return { ...state, add, bringIn };
}

export function ImportButton({ drawings }: { drawings: Drawings }) {
  const picker = useRef<HTMLInputElement>(null);
  const open = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const [file] = input.files ?? [];
    if (file) await drawings.bringIn(file);
    input.value = "";
  };
  return (
    <>
      <Button disabled={drawings.busy} onClick={() => picker.current?.click()}>
        Import a drawing
      </Button>
      <input ref={picker} type="file" accept=".svg,image/svg+xml" hidden onChange={open} />
    </>
  );
}

/** It stays until the drawing is changed, since each line says what to do in the editor. */
export function ImportReport({ tidied: { dropped, changed } }: { tidied: Tidied }) {
  return (
    <div class="stack imported" role="status">
      {dropped.length === 0 && <p class="finding Sound">{changed ? "Tidied" : "Taken as it is"}, with nothing left out.</p>}
      {dropped.map((loss) => (
        <p class="finding Warning" key={loss}>
          {loss}
        </p>
      ))}
    </div>
  );
}
