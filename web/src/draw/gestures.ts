// Mouse, pen and fingers on a canvas, as the few gestures that matter.
import type { Orbit } from "./orbit";

/** A press that strays further than this is a drag. */
const TAP_PIXELS = 7;
const HOLD_MS = 450;

export interface Gestures {
  /** The orbit has been turned or zoomed. */
  moved(): void;
  tap?(event: PointerEvent): void;
  /** A right click, or a finger held still. */
  hold?(event: PointerEvent): void;
  hover?(event: PointerEvent): void;
}

export function listenForGestures(canvas: HTMLElement, orbit: Orbit, on: Gestures): void {
  const down = new Map<number, PointerEvent>();
  let press: PointerEvent | undefined;
  let holding: ReturnType<typeof setTimeout> | undefined;
  const apart = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    press = down.size === 1 ? event : undefined;
    if (event.pointerType === "mouse") return;
    holding = setTimeout(() => {
      if (press === event) on.hold?.(event);
      press = undefined;
    }, HOLD_MS);
  });
  canvas.addEventListener("pointermove", (event) => {
    const last = down.get(event.pointerId);
    if (!last) return on.hover?.(event);
    if (press && apart(press, event) < TAP_PIXELS) return;
    press = undefined;
    down.set(event.pointerId, event);
    const other = [...down.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) orbit.zoom((apart(other, last) + 1) / (apart(other, event) + 1));
    else orbit.drag(event.clientX - last.clientX, event.clientY - last.clientY);
    on.moved();
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      if (press && type === "pointerup") (press.button === 2 ? on.hold : on.tap)?.(event);
      clearTimeout(holding);
      down.delete(event.pointerId);
      press = undefined;
    });
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    orbit.zoom(Math.exp(Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 600, 0.25)));
    on.moved();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
