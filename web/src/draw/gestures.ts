// Mouse, pen and fingers on a canvas, as the few gestures that matter.
import type { Orbit } from "./orbit";

/** A press that strays further than this is a drag. */
const TAP_PIXELS = 7;
const HOLD_MS = 450;

/** A drag that does something other than turn the orbit. */
export interface Drag {
  move(to: PointerEvent): void;
  /** With no event, it has been broken off. */
  end(to?: PointerEvent): void;
}

export interface Gestures {
  /** The orbit has been turned or zoomed. */
  moved(): void;
  tap?(event: PointerEvent): void;
  /** A right click, or a finger held still. */
  hold?(event: PointerEvent): void;
  hover?(event: PointerEvent): void;
  /** Is offered each drag as it begins, and may take it. */
  drag?(from: PointerEvent): Drag | undefined;
  /** Whether two fingers turn the orbit as well as zoom it, since one is taken for something else. */
  twoFingersTurn?(): boolean;
}

export function listenForGestures(canvas: HTMLElement, orbit: Orbit, on: Gestures): void {
  const down = new Map<number, PointerEvent>();
  let press: PointerEvent | undefined;
  /** The press that has not moved yet, even if it has been held. */
  let start: PointerEvent | undefined;
  let drag: Drag | undefined;
  let holding: ReturnType<typeof setTimeout> | undefined;
  const apart = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    start = press = down.size === 1 ? event : undefined;
    drag?.end();
    drag = undefined;
    if (event.pointerType === "mouse") return;
    holding = setTimeout(() => {
      if (press === event) on.hold?.(event);
      press = undefined;
    }, HOLD_MS);
  });
  canvas.addEventListener("pointermove", (event) => {
    const last = down.get(event.pointerId);
    if (!last) return on.hover?.(event);
    if (start && apart(start, event) < TAP_PIXELS) return;
    if (start) drag = on.drag?.(start);
    start = press = undefined;
    down.set(event.pointerId, event);
    if (drag) return drag.move(event);
    const other = [...down.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) orbit.zoom((apart(other, last) + 1) / (apart(other, event) + 1));
    const share = !other ? 1 : on.twoFingersTurn?.() ? 0.5 : 0;
    orbit.drag(share * (event.clientX - last.clientX), share * (event.clientY - last.clientY));
    on.moved();
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      if (press && type === "pointerup") (press.button === 2 ? on.hold : on.tap)?.(event);
      drag?.end(type === "pointerup" ? event : undefined);
      clearTimeout(holding);
      down.delete(event.pointerId);
      start = press = drag = undefined;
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
