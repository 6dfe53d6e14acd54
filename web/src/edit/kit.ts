// The pieces that a building is begun from. A floor and a wall make one storey, which is what stairs climb.
import { Matrix4, Vector3 } from "three";
import { type Material, type Part, type Shape, vec } from "../protocol/designs";
import { boundsOf, familyOf, type Loose, loosen, tidied } from "./loose";
import type { Expand } from "./shorthand";
import { carried } from "./transform";

export const WALL_METERS = 0.2;
const FLOOR_METERS = 0.2;
const STOREY_METERS = 3;
export const STAIRS_SIZE = new Vector3(1.4, STOREY_METERS, 4);
const STAIRS_TAG = "stairs";

export const newPart = (Id: string): Part => ({
  Id,
  Shape: "Cube",
  Material: "Wood",
  Position: vec(0, 0.5, 0),
  Rotation: vec(),
  Scale: vec(1, 1, 1),
  Solid: true,
});

/** What else changes when a part is given a shape. */
export const reshaping = (Shape: Shape): Partial<Part> =>
  Shape === "Ribbon"
    ? { Shape, Path: [vec(0, 0, -1), vec(0, 0, 1)], Scale: vec(1, 0.1, 1) }
    : { Shape, Path: undefined, Draped: undefined };

function standing(Id: string, Material: Material, foot: Vector3, size: Vector3, yaw = 0, rest?: Partial<Part>): Loose {
  return {
    part: { ...newPart(Id), Material, Scale: tidied(size), ...rest },
    frame: new Matrix4().makeRotationY(yaw).setPosition(foot.x, foot.y + size.y / 2, foot.z),
  };
}

/** It runs past each end by half its thickness, so that two walls from one point fill their corner. */
export function wall(from: Vector3, to: Vector3): Loose[] {
  const run = to.clone().sub(from);
  const size = new Vector3(run.length() + WALL_METERS, STOREY_METERS - FLOOR_METERS, WALL_METERS);
  return [standing("wall", "Plaster", from.clone().lerp(to, 0.5), size, Math.atan2(-run.z, run.x))];
}

export function floor(from: Vector3, to: Vector3): Loose[] {
  const side = (meters: number) => Math.max(Math.abs(meters), WALL_METERS);
  return [
    standing("floor", "Wood", from.clone().lerp(to, 0.5), new Vector3(side(to.x - from.x), FLOOR_METERS, side(to.z - from.z))),
  ];
}

/** The space that a flight takes, with its middle over `foot`. With no yaw it rises towards -Z. */
export const stairway = (foot: Vector3, yaw: number): Loose[] => [standing("stairs", "DarkWood", foot, STAIRS_SIZE, yaw)];

/** The flight that fills a stairway. The first step is the parent of the rest. */
export async function stairs(expand: Expand, { frame }: Loose): Promise<Loose[]> {
  const { x, y, z } = STAIRS_SIZE;
  const { Parts } = await expand({
    Shape: "Stairs",
    From: vec(0, -y / 2, z / 2),
    To: vec(0, y / 2, -z / 2),
    Width: x,
    Tag: STAIRS_TAG,
  });
  return loosen(Parts).map((step, at) =>
    carried(
      { ...step, part: { ...step.part, Id: at === 0 ? "stairs" : `step_${at}`, Parent: at === 0 ? undefined : "stairs" } },
      frame,
    ),
  );
}

export const isStep = ({ part }: Loose): boolean => part.Tag === STAIRS_TAG;

/** What is picked along with a part: for a step its whole flight, and otherwise nothing more. */
export function groupOf(all: Loose[], one: Loose): Loose[] {
  if (!isStep(one)) return [one];
  const first = all.find((other) => isStep(other) && other.part.Id === one.part.Parent) ?? one;
  return familyOf(all, [first.part.Id]).filter(isStep);
}

/** The storey in which a part begins, counted from 1. */
export const storeyOf = (loose: Loose): number => Math.max(1, Math.floor((boundsOf([loose]).min.y + 0.01) / STOREY_METERS) + 1);

/** A gabled roof on the highest parts. */
export async function roof(expand: Expand, all: Loose[]): Promise<Loose[]> {
  const built = all.filter((loose) => !isStep(loose));
  const top = Math.max(0, boundsOf(built).max.y);
  const under = boundsOf(built.filter((loose) => boundsOf([loose]).max.y > top - 0.01));
  const size = under.isEmpty() ? new Vector3(4, 0, 4) : under.getSize(new Vector3());
  const { x, z } = size.clampScalar(WALL_METERS, Infinity).divideScalar(2);
  const { Parts } = await expand({ Shape: "Roof", From: vec(-x, 0, -z), To: vec(x, 0, z) });
  const place = new Matrix4().setPosition(under.getCenter(new Vector3()).setY(top));
  return loosen(Parts).map(({ part, frame }, at) =>
    carried({ part: { ...part, Id: `roof_${at + 1}`, Parent: at === 0 ? undefined : "roof_1" }, frame }, place),
  );
}

export function shape(Shape: Shape, foot: Vector3): Loose[] {
  const part = { ...newPart(Shape.toLowerCase()), ...reshaping(Shape) };
  const below = boundsOf([{ part, frame: new Matrix4() }]).min.y;
  return [{ part, frame: new Matrix4().setPosition(foot.x, foot.y - below, foot.z) }];
}
