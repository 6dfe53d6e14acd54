// The pieces that a building is begun from. A floor and a wall make one storey, which is what stairs climb.
import { Matrix4, Vector3 } from "three";
import { type Material, type Part, type Shape, vec } from "../protocol/designs";
import { boundsOf, familyOf, type Loose, tidied } from "./loose";

export const WALL_METERS = 0.2;
const FLOOR_METERS = 0.2;
const STOREY_METERS = 3;
/** Each riser is well under a walker's step of 0.5 m, and each tread is deeper than its radius of 0.3 m. */
const STEPS = 10;
const TREAD_METERS = 0.4;
export const STAIRS_SIZE = new Vector3(1.4, STOREY_METERS, STEPS * TREAD_METERS);
const STAIRS_TAG = "stairs";
const EAVES_METERS = 0.3;
const ROOF_SLOPE = 0.6;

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

/** A flight whose middle is over `foot`. With no yaw it rises towards -Z. The first step is the parent of the rest. */
export function stairs(foot: Vector3, yaw: number): Loose[] {
  const down = new Vector3(Math.sin(yaw), 0, Math.cos(yaw));
  return Array.from({ length: STEPS }, (_, at) =>
    standing(
      at === 0 ? "stairs" : `step_${at}`,
      "DarkWood",
      foot.clone().addScaledVector(down, ((STEPS - 1) / 2 - at) * TREAD_METERS),
      new Vector3(STAIRS_SIZE.x, ((at + 1) * STOREY_METERS) / STEPS, TREAD_METERS),
      yaw,
      { Tag: STAIRS_TAG, Parent: at === 0 ? undefined : "stairs" },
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

/** Two slopes on the highest parts, with the ridge along their longer side. */
export function roof(all: Loose[]): Loose[] {
  const built = all.filter((loose) => !isStep(loose));
  const top = Math.max(0, boundsOf(built).max.y);
  const under = boundsOf(built.filter((loose) => boundsOf([loose]).max.y > top - 0.01));
  const { x, z } = under.isEmpty() ? new Vector3(4, 0, 4) : under.getSize(new Vector3());
  const [length, half] = [Math.max(x, z) + 2 * EAVES_METERS, Math.min(x, z) / 2 + EAVES_METERS];
  return (x >= z ? [0, Math.PI] : [Math.PI / 2, -Math.PI / 2]).map((yaw, at) => {
    const foot = new Vector3(Math.sin(yaw), 0, Math.cos(yaw)).multiplyScalar(half / 2).add(under.getCenter(new Vector3()));
    const size = new Vector3(length, half * ROOF_SLOPE, half);
    return standing(`roof_${at + 1}`, "RoofTile", foot.setY(top), size, yaw, { Shape: "Wedge" });
  });
}

export function shape(Shape: Shape, foot: Vector3): Loose[] {
  const part = { ...newPart(Shape.toLowerCase()), ...reshaping(Shape) };
  const below = boundsOf([{ part, frame: new Matrix4() }]).min.y;
  return [{ part, frame: new Matrix4().setPosition(foot.x, foot.y - below, foot.z) }];
}
