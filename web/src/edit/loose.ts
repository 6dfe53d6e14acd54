// Parts in the design's own frame, whatever their parents are. Every edit loosens parts, changes them and fastens them again.
import { Box3, Euler, MathUtils, Matrix4, Vector3 } from "three";
import { Model, ownBounds, setFrame } from "../model/model";
import { type Part, vec } from "../protocol/designs";
import type { Vec3 } from "../protocol/entities";

/** The part's own position and rotation mean nothing until it is fastened. */
export interface Loose {
  part: Part;
  frame: Matrix4;
}

export type Axis = 0 | 1 | 2;
export const AXES: readonly Axis[] = [0, 1, 2];

/** An edit that cannot be made. Its message tells the player what to do instead. */
export class Refused extends Error {}

export const unit = (axis: Axis): Vector3 => new Vector3().setComponent(axis, 1);

export const axisOf = (frame: Matrix4, axis: Axis): Vector3 => new Vector3().setFromMatrixColumn(frame, axis);

/** The axis of a frame that lies most nearly along a direction. */
export function axisAlong(frame: Matrix4, direction: Vector3): Axis {
  const share = (axis: Axis) => Math.abs(axisOf(frame, axis).dot(direction));
  return AXES.reduce((best, axis) => (share(axis) > share(best) ? axis : best));
}

/** Whether one of a frame's axes lies along a direction. */
export const isSquareTo = (frame: Matrix4, direction: Vector3): boolean =>
  Math.abs(axisOf(frame, axisAlong(frame, direction)).dot(direction)) > 0.9999;

/** A tenth of a millimetre leaves no crack between turned parts. */
const tidy = (figure: number) => Math.round(figure * 1e4) / 1e4 + 0;

export const tidied = ({ x, y, z }: Vector3): Vec3 => vec(tidy(x), tidy(y), tidy(z));

export const loosen = (Parts: Part[]): Loose[] =>
  new Model({ Name: "", EntityType: "", Parts }).parts.map(({ part, frame }) => ({ part, frame }));

/** Gives each part the position and rotation that put it at its frame. Figures that already do so are kept as typed. */
export function fasten(all: Loose[]): Part[] {
  const frames = new Map(all.map(({ part, frame }) => [part.Id, frame]));
  return all.map(({ part, frame }) => {
    const parent = part.Parent ? frames.get(part.Parent) : undefined;
    const own = parent ? parent.clone().invert().multiply(frame) : frame;
    const was = setFrame(new Matrix4(), part.Position, part.Rotation).elements;
    const same = own.elements.map((cell, at) => Math.abs(cell - (was[at] ?? 0)) < 1e-7);
    if (same.every(Boolean)) return part;
    const { x, y, z } = new Euler().setFromRotationMatrix(own, "YXZ");
    const Rotation = same.slice(0, 12).every(Boolean)
      ? part.Rotation
      : tidied(new Vector3(x, y, z).multiplyScalar(MathUtils.RAD2DEG));
    return { ...part, Position: tidied(new Vector3().setFromMatrixPosition(own)), Rotation };
  });
}

export const among = (all: Loose[], ids: readonly string[]): Loose[] => all.filter(({ part }) => ids.includes(part.Id));

/** Some parts and all that hangs from them, each once. */
export function familyOf(all: Loose[], ids: readonly string[]): Loose[] {
  const found = new Set(ids);
  // A set's loop also visits what is added during it.
  for (const id of found) for (const { part } of all) if (part.Parent === id) found.add(part.Id);
  return all.filter(({ part }) => found.has(part.Id));
}

/** The box that holds some parts, in the design's frame or in another. */
export function boundsOf(some: Loose[], within = new Matrix4()): Box3 {
  const into = within.clone().invert();
  return some.reduce((box, { part, frame }) => box.union(ownBounds(part).applyMatrix4(into.clone().multiply(frame))), new Box3());
}

/** A box that may be turned. */
export interface Block {
  box: Box3;
  frame: Matrix4;
}

export const blockOf = ({ part, frame }: Loose): Block => ({ box: ownBounds(part), frame });

/** Bit 0, 1 and 2 of a corner's index say whether it is at the high end of X, Y and Z. */
export const cornersOf = ({ box: { min, max }, frame }: Block): Vector3[] =>
  Array.from({ length: 8 }, (_, at) =>
    new Vector3((at & 1 ? max : min).x, (at & 2 ? max : min).y, (at & 4 ? max : min).z).applyMatrix4(frame),
  );

/** The box round some parts. It is turned with them if they are all square to the first. */
export function blockRound(some: Loose[]): Block {
  const first = some[0]?.frame ?? new Matrix4();
  const square = some.every(({ frame }) => AXES.every((axis) => isSquareTo(frame, axisOf(first, axis))));
  const frame = square ? first : new Matrix4();
  return { box: boundsOf(some, frame), frame };
}
