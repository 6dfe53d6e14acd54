// Lettering. A sign is one thin box, with its words as a drawing that the server makes.
import { Matrix4, Vector3 } from "three";
import type { Design } from "../protocol/designs";
import { AXES, axisOf, blockOf, type Loose, Refused } from "./loose";
import type { Expand } from "./shorthand";

export const MAX_SIGN_LENGTH = 48;
const MAX_DRAWINGS = 8;
/** A face that leans more than this, as the upward part of its normal, takes no sign. */
const MOST_LEAN = 0.1;

type Drawings = NonNullable<Design["Materials"]>;

/** An upright frame at a point on the side of a part, whose Z points out of that. */
export function sideAt(loose: Loose, point: Vector3): Matrix4 {
  const { box, frame } = blockOf(loose);
  const own = point.clone().applyMatrix4(frame.clone().invert());
  const [nearest] = AXES.flatMap((axis) => [
    { out: axisOf(frame, axis), meters: box.max.getComponent(axis) - own.getComponent(axis) },
    { out: axisOf(frame, axis).negate(), meters: own.getComponent(axis) - box.min.getComponent(axis) },
  ]).sort((a, b) => a.meters - b.meters);
  if (!nearest || Math.abs(nearest.out.y) > MOST_LEAN)
    throw new Refused("A sign hangs upright. Click the side of a wall or a post.");
  return new Matrix4().makeRotationY(Math.atan2(nearest.out.x, nearest.out.z)).setPosition(point);
}

/** A sign with its back against a side. */
export async function sign(expand: Expand, side: Matrix4, text: string): Promise<{ pieces: Loose[]; drawings: Drawings }> {
  if (!text.trim()) throw new Refused("Type the sign’s words first.");
  if ([...text].length > MAX_SIGN_LENGTH) throw new Refused(`A sign holds ${MAX_SIGN_LENGTH} letters. Shorten it, or make two.`);
  const { Parts, Materials = [] } = await expand({ Id: "sign", Text: text, Material: "DarkWood" });
  const pieces = Parts.map((part) => ({
    part,
    frame: side.clone().multiply(new Matrix4().setPosition(new Vector3(0, 0, part.Scale.Z / 2))),
  }));
  return { pieces, drawings: Materials };
}

/** A design's drawings with some more. Those of signs that have been removed make room. */
export function carrying({ Parts, Materials = [] }: Design, more: Drawings): Drawings {
  const kept = Materials.filter(({ Id, Svg }) => !Svg.includes('id="lettering"') || Parts.some(({ Surface }) => Surface === Id));
  const all = [...kept, ...more.filter(({ Id }) => !kept.some((other) => other.Id === Id))];
  if (all.length > MAX_DRAWINGS)
    throw new Refused(`A design holds ${MAX_DRAWINGS} different signs and surfaces. Remove one first.`);
  return all;
}
