// Moving, turning, sizing and mirroring parts where they are.
import { MathUtils, Matrix4, Vector3 } from "three";
import { vector } from "../model/ribbon";
import type { Part } from "../protocol/designs";
import { AXES, type Axis, among, axisOf, blockRound, boundsOf, familyOf, type Loose, tidied, unit } from "./loose";

/** Sizing stops here, short of turning a part inside out. */
const THINNEST_METERS = 0.02;

const replaced = (all: Loose[], some: Loose[], change: (loose: Loose) => Loose) =>
  all.map((loose) => (some.includes(loose) ? change(loose) : loose));

export const carried = ({ part, frame }: Loose, by: Matrix4): Loose => ({ part, frame: by.clone().multiply(frame) });

export const shiftBy = (by: Vector3): Matrix4 => new Matrix4().makeTranslation(by);

const about = (pivot: Vector3, change: Matrix4) => shiftBy(pivot).multiply(change).multiply(shiftBy(pivot.clone().negate()));

export const moved = (all: Loose[], ids: readonly string[], by: Vector3): Loose[] =>
  replaced(all, familyOf(all, ids), (loose) => carried(loose, shiftBy(by)));

export function turned(all: Loose[], ids: readonly string[], pivot: Vector3, axis: Vector3, degrees: number): Loose[] {
  const turn = about(pivot, new Matrix4().makeRotationAxis(axis, MathUtils.degToRad(degrees)));
  return replaced(all, familyOf(all, ids), (loose) => carried(loose, turn));
}

function scaledPart(part: Part, factors: Vector3): Part {
  if (!part.Path) return { ...part, Scale: tidied(vector(part.Scale).multiply(factors).clampScalar(0.001, Infinity)) };
  // Along an axis on which a ribbon's path does not run, its size is its width or its thickness.
  const path = part.Path.map(vector);
  const isFlat = (axis: Axis) => path.every((point) => point.getComponent(axis) === path[0]?.getComponent(axis));
  const section = new Vector3(isFlat(0) ? factors.x : isFlat(2) ? factors.z : 1, isFlat(1) ? factors.y : 1, 1);
  return {
    ...part,
    Scale: tidied(vector(part.Scale).multiply(section)),
    Path: path.map((point) => tidied(point.multiply(factors))),
  };
}

/**
 * Pulls one face of the block round some parts outwards, while the opposite face stays. A child takes no scale from its
 * parent, so one that is not among them stays as and where it is.
 */
export function sized(all: Loose[], ids: readonly string[], axis: Axis, side: 1 | -1, byMeters: number): Loose[] {
  const some = among(all, ids);
  const block = blockRound(some);
  const meters = block.box.getSize(new Vector3()).getComponent(axis);
  if (meters < 1e-6) return all;
  const factor = Math.max(meters + byMeters, Math.min(meters, THINNEST_METERS)) / meters;
  const along = axisOf(block.frame, axis);
  const stretch = (v: Vector3) => v.addScaledVector(along, (factor - 1) * v.dot(along));
  const stretched = replaced(all, some, ({ part, frame }) => ({
    part: scaledPart(part, new Vector3(...AXES.map((own) => stretch(axisOf(frame, own)).length()))),
    frame: frame.clone().setPosition(stretch(new Vector3().setFromMatrixPosition(frame))),
  }));
  const grown = among(stretched, ids);
  const opposite = side > 0 ? "min" : "max";
  const drift = boundsOf(grown, block.frame)[opposite].getComponent(axis) - block.box[opposite].getComponent(axis);
  return replaced(stretched, grown, (loose) => carried(loose, shiftBy(along.clone().multiplyScalar(-drift))));
}

/** A frame cannot be a mirror image, so the part is also flipped along an axis of its own on which its shape is symmetric. */
export function reflected({ part, frame }: Loose, axis: 0 | 2, atMeters: number): Loose {
  const flipOf = (flipped: Axis) => new Matrix4().scale(new Vector3(1, 1, 1).setComponent(flipped, -1));
  const own = flipOf(part.Shape === "Wedge" ? 0 : axis);
  return {
    part: part.Path ? { ...part, Path: part.Path.map((point) => tidied(vector(point).applyMatrix4(own))) } : part,
    frame: about(unit(axis).multiplyScalar(atMeters), flipOf(axis)).multiply(frame).multiply(own),
  };
}

/** Mirrors some parts about their own middle. */
export function mirrored(all: Loose[], ids: readonly string[], axis: 0 | 2): Loose[] {
  const family = familyOf(all, ids);
  const middle = boundsOf(family).getCenter(new Vector3()).getComponent(axis);
  return replaced(all, family, (loose) => reflected(loose, axis, middle));
}
