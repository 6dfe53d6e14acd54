// A double click, or a key that is held down, is one press. The rest would land on whatever the first brought up.

/** How long a control waits after it appears, where the browser counts no clicks: for fingers and keys. */
export const DOUBLE_PRESS_MS = 500;

let repeated = false;

/** Whether the mouse press that is under way is a later one of a double click. */
export const isRepeatedPress = (): boolean => repeated;

/** A finger's second tap lands within this of its first. */
const DOUBLE_TAP_PIXELS = 24;

let lastTap: PointerEvent | undefined;

/** Whether a finger's tap is the second of two at one spot. It is to be asked once of each tap. */
export function isDoubleTap(tap: PointerEvent): boolean {
  const last = lastTap;
  lastTap = tap;
  if (!last || tap.pointerType === "mouse" || tap.timeStamp - last.timeStamp > DOUBLE_PRESS_MS) return false;
  return Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < DOUBLE_TAP_PIXELS;
}

/** A button that is meant to be pressed many times running has `data-repeats`. */
const pressedOnce = ({ target }: Event) => target instanceof Element && target.closest("button:not([data-repeats])") !== null;

export function ignoreRepeatedPresses(): void {
  const first = { capture: true };
  const ignore = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  // Only mouse events carry the count, and a finger's come after its tap has been acted on.
  for (const type of ["pointerdown", "mousedown"] as const) {
    const count = (event: MouseEvent) => {
      repeated = type === "mousedown" && event.detail > 1;
    };
    addEventListener(type, count, first);
  }
  addEventListener("click", (event) => event.detail > 1 && pressedOnce(event) && ignore(event), first);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && pressedOnce(event) && ignore(event), first);
}
