// The studio's picture, in which parts are picked and dragged, and the keys that go with it.
import { Scan } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Box3, Vector3 } from "three";
import { among, boundsOf } from "../../edit/loose";
import type { Modeller } from "../../play/studio/modeller";
import { Pointer } from "../../play/studio/pointer";
import { useGame } from "../hooks";
import { IconButton } from "../parts";
import { Overlay } from "./overlay";

/** The least that is in the picture while a building is laid out. */
const SITE = new Box3(new Vector3(-4, 0, -4), new Vector3(4, 3, 4));

/** A field has an undo and a Delete of its own, and a dialog its own Escape. */
const OWNS_KEYS = "input:not([type=checkbox], [type=color]), textarea, .code, dialog";

const nameOf = (event: KeyboardEvent) => `${event.ctrlKey || event.metaKey ? "ctrl " : ""}${event.key?.toLowerCase()}`;

/** An undo that a field has had goes no further, to the world. */
const holdUndo = (event: KeyboardEvent) => ["ctrl z", "ctrl y"].includes(nameOf(event)) && event.stopPropagation();

/** Does what a key means in the studio, and reports whether it meant anything. */
function press(modeller: Modeller, pointer: Pointer, event: KeyboardEvent): boolean {
  const key = nameOf(event);
  if ((key === "escape" || key === "ctrl z") && pointer.cancel()) return true;
  if (event.target instanceof Element && event.target.closest(OWNS_KEYS)) return false;
  if (key === "escape" && modeller.tool.peek() !== "move") modeller.tool.value = "move";
  else if (key === "ctrl y" || (key === "ctrl z" && event.shiftKey)) modeller.bench.redo();
  else if (key === "ctrl z") modeller.bench.undo();
  else if (key === "ctrl d") modeller.duplicate();
  else if (key === "ctrl a") modeller.pickAll();
  else if (key === "delete" || key === "backspace") modeller.remove();
  else return false;
  return true;
}

export function Viewport({ modeller, onPick }: { modeller: Modeller; onPick(): void }) {
  const { library } = useGame().view;
  const canvas = useRef<HTMLCanvasElement>(null);
  const picked = useRef(onPick);
  picked.current = onPick;
  const [pointer, setPointer] = useState<Pointer>();
  useEffect(() => {
    if (!canvas.current) return;
    const opened = new Pointer(canvas.current, library, modeller, () => picked.current());
    setPointer(opened);
    // It listens ahead of the world, whose Escape would close the studio and whose Ctrl Z is not the studio's.
    const listener = (event: KeyboardEvent) => {
      const meant = press(modeller, opened, event);
      if (!meant) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("keydown", listener, { capture: true });
    document.addEventListener("keydown", holdUndo);
    return () => {
      document.removeEventListener("keydown", holdUndo);
      removeEventListener("keydown", listener, { capture: true });
      opened.preview.close();
    };
  }, [library, modeller]);

  const [shown, tool, { key }] = [modeller.shown.value, modeller.tool.value, modeller.bench.draft];
  const framedKey = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    void pointer?.preview.show(shown).then(() => {
      if (modeller.trial.peek() || modeller.shown.peek() !== shown) return;
      if (framedKey.current === key) pointer.preview.takeIn();
      else pointer.preview.frameOn();
      framedKey.current = key;
    });
  }, [pointer, shown, key]);
  useLayoutEffect(() => {
    pointer?.hint({});
    if (tool === "floor" || tool === "wall" || tool === "stairs") pointer?.preview.takeIn(SITE);
  }, [pointer, tool]);

  const fit = () => {
    const some = among(modeller.parts.peek(), modeller.picked.peek());
    pointer?.preview.frameOn(some.length > 0 ? boundsOf(some) : undefined);
  };
  return (
    <div class="viewport" data-tool={tool}>
      <canvas
        ref={canvas}
        class="turntable"
        aria-label="The design. Click a part to pick it, and drag it or its handles to change it."
      />
      {pointer && <Overlay modeller={modeller} pointer={pointer} />}
      <IconButton icon={Scan} label="Fit the view to what is picked, or to everything" onClick={fit} />
    </div>
  );
}
