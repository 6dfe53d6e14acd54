// The world's keys go by their place on the keyboard, so what they are called depends on its layout.
import { signal } from "@preact/signals";

/** Only some browsers tell the layout. */
interface LayoutSource {
  keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
}

const letters = signal<ReadonlyMap<string, string>>(new Map());

/** Whether the layout is known, or a name is only that of the key's place on a QWERTY keyboard. */
export const layoutKnown = (): boolean => letters.value.has("KeyW");

export const keyName = (code: string): string => letters.value.get(code)?.toUpperCase() ?? code.replace("Key", "");

/** Asks for the layout, and learns it from the keys that are pressed, since it may also be switched. */
export function followLayout(): void {
  (navigator as LayoutSource).keyboard?.getLayoutMap().then(
    (layout) => {
      letters.value = new Map([...layout, ...letters.peek()]);
    },
    () => undefined, // a page in a frame may not ask
  );
  addEventListener("keydown", ({ code, key, altKey }) => {
    if (code?.startsWith("Key") && key.length === 1 && !altKey && letters.peek().get(code) !== key.toLowerCase())
      letters.value = new Map(letters.peek()).set(code, key.toLowerCase());
  });
}
