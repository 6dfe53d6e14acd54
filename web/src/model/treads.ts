// The faces of a thing that a walker can stand on.
import { Matrix4, Triangle, Vector3 } from "three";
import type { Placed } from "./model";
import type { Rig } from "./rig";
import { shapeOf } from "./shapes";

/** A walker stands on whatever is under any of it. */
export const WALKER_RADIUS_METERS = 0.3;
/** The upward part of the normal of the steepest face that can be climbed. */
export const LEAST_LEVEL = Math.SQRT1_2 - 1e-3;
/** How many sides a round shape has to a walker. */
const SOLID_SIDES = 8;

/** A level-ish triangle, in its thing's frame. */
export class Tread {
  /** How far it lies from its thing's origin, at most, over the ground. */
  readonly reach: number;
  readonly min: Vector3;
  readonly max: Vector3;
  /** For each edge: its inward normal, and the offset at which a walker just touches it. */
  private readonly edges: { x: number; z: number; offset: number }[];
  private readonly corner: Vector3;

  constructor(
    { a, b, c }: Triangle,
    private readonly normal: Vector3,
    /** Its heights are above the ground, and not above its thing. */
    readonly draped: boolean,
  ) {
    const margin = new Vector3(WALKER_RADIUS_METERS, 0, WALKER_RADIUS_METERS);
    this.min = a.clone().min(b).min(c).sub(margin);
    this.max = a.clone().max(b).max(c).add(margin);
    this.corner = a;
    this.reach = Math.max(...[a, b, c].map(({ x, z }) => Math.hypot(x, z)));
    this.edges = (
      [
        [a, b],
        [b, c],
        [c, a],
      ] as const
    ).map(([from, to]) => {
      const { x, z } = new Vector3(to.z - from.z, 0, from.x - to.x).normalize();
      return { x, z, offset: x * from.x + z * from.z - WALKER_RADIUS_METERS };
    });
  }

  /** Returns its height under a walker, or -Infinity if it is not under that walker. */
  heightAt(x: number, z: number): number {
    const { min, max, normal, corner } = this;
    if (x < min.x || x > max.x || z < min.z || z > max.z) return -Infinity;
    for (const edge of this.edges) if (edge.x * x + edge.z * z < edge.offset) return -Infinity;
    return Math.min(corner.y - (normal.x * (x - corner.x) + normal.z * (z - corner.z)) / normal.y, max.y);
  }
}

const treadsByRig = new WeakMap<Rig, Tread[]>();

export function treadsOf(rig: Rig): Tread[] {
  let treads = treadsByRig.get(rig);
  if (!treads) {
    const moved = rig.settled().flatMap(({ piece, shift }) => piece.parts.flatMap((placed) => partTreads(placed, shift)));
    treads = [...rig.trunk.parts.flatMap((placed) => partTreads(placed, new Matrix4())), ...moved];
    treadsByRig.set(rig, treads);
  }
  return treads;
}

function partTreads({ part, frame }: Placed, shift: Matrix4): Tread[] {
  if (!part.Solid) return [];
  const shape = shapeOf(part, SOLID_SIDES).toNonIndexed().applyMatrix4(frame).applyMatrix4(shift);
  const corners = shape.getAttribute("position");
  const treads: Tread[] = [];
  for (let i = 0; i < corners.count; i += 3) {
    const face = new Triangle().setFromAttributeAndIndices(corners, i, i + 1, i + 2);
    const normal = face.getNormal(new Vector3());
    if (normal.y >= LEAST_LEVEL) treads.push(new Tread(face, normal, part.Draped ?? false));
  }
  return treads;
}
