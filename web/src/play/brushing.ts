// What the pointer means to a player who holds the ground tool.
import type { Drag } from "../draw/gestures";
import type { Scenery } from "../draw/scenery";
import type { Brush } from "./brush";

/** Returns whether there is ground under the pointer. Whatever stands on it is looked through. */
export function pointBrush(brush: Brush, scenery: Scenery, { clientX, clientY }: PointerEvent): boolean {
  const hit = scenery.pick(clientX, clientY, () => false);
  if (hit) brush.moveTo(hit.point);
  return hit !== undefined;
}

/** Begins a stroke where a drag began, unless that drag is for turning the camera. */
export function beginStroke(brush: Brush, scenery: Scenery, from: PointerEvent): Drag | undefined {
  if (from.button !== 0 || brush.mode.peek() === "Plant" || !pointBrush(brush, scenery, from)) return undefined;
  brush.apply(true);
  return {
    move: (to) => void pointBrush(brush, scenery, to),
    end: (to) => void (to ? brush.release() : brush.halt()),
  };
}
