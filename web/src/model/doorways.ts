// The doorways of a design. A part whose id or tag is "lintel" has one under it.
import { Vector3 } from "three";
import type { Model, Placed } from "./model";

export const LINTEL = "lintel";
const HEADROOM_METERS = 1.9;

export interface Doorway {
  /** The middle of its foot, in the design's frame. */
  foot: Vector3;
  /** The way out, in degrees. */
  yaw: number;
}

export function doorwaysOf(model: Model): Doorway[] {
  return model.parts.filter(({ part }) => part.Id === LINTEL || part.Tag === LINTEL).map((lintel) => under(lintel, model));
}

function under({ bounds }: Placed, model: Model): Doorway {
  const [foot, size] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3())];
  const floors = model.parts
    .filter((placed) => placed.part.Solid && placed.bounds.containsPoint(foot.clone().setY(placed.bounds.max.y)))
    .map((placed) => placed.bounds.max.y)
    .filter((y) => y <= bounds.min.y - HEADROOM_METERS);
  foot.y = Math.max(0, ...floors);
  const outward = foot.clone().sub(model.bounds.getCenter(new Vector3()));
  // The way through runs along the lintel's shorter side.
  if (size.x < size.z) return { foot, yaw: outward.x < 0 ? 270 : 90 };
  return { foot, yaw: outward.z < 0 ? 180 : 0 };
}
