// What lies along a ray.
import { Box3, type BufferGeometry, Matrix4, type Ray, Triangle, Vector3 } from "three";
import type { Placed } from "../model/model";
import { shapeOf } from "../model/shapes";
import { LEAST_LEVEL } from "../model/treads";
import type { Ground } from "./ground";
import type { Thing } from "./thing";

const MARCH_METERS = 0.5;
/** A walker is a small mark that moves, so it is picked by its bounds, and these are widened. */
const WALKER_MARGIN_METERS = 0.15;
const PICKING_SIDES = 8;
const UNSHIFTED = new Matrix4();

export interface Hit {
  point: Vector3;
  meters: number;
  thing?: Thing;
  /** Whether it is a face that could be stood on: the ground, or a level solid part. */
  level: boolean;
}

/** Finds where a ray meets the terrain or the sea. */
export function pickGround(ray: Ray, ground: Ground, furthestMeters: number): Hit | undefined {
  const point = new Vector3();
  const under = (meters: number) => ray.at(meters, point).y <= Math.max(ground.heightAt(point.x, point.z), 0);
  for (let meters = 0; meters < furthestMeters; meters += MARCH_METERS) {
    if (!under(meters)) continue;
    for (let step = MARCH_METERS / 2; step > 0.002; step /= 2) if (under(meters - step)) meters -= step;
    ray.at(meters, point);
    // A draped road is picked as the ground is, since that is where it lies.
    point.y = Math.max(ground.surfaceAt(point.x, point.z, point.y + MARCH_METERS), 0);
    return { point, meters, level: true, thing: ground.underfoot };
  }
  return undefined;
}

/** Finds the first thing along a ray, at a point that `counts`. */
export function pickThing(
  ray: Ray,
  things: Iterable<Thing>,
  furthestMeters: number,
  counts: (point: Vector3, thing: Thing) => boolean,
): Hit | undefined {
  let first: Hit | undefined;
  const origin = new Vector3();
  for (const thing of things) {
    const reach = (thing.rig?.model.reach ?? 0) * thing.scale + WALKER_MARGIN_METERS;
    if (ray.distanceSqToPoint(origin.set(thing.walk.x, thing.walk.y, thing.walk.z)) > reach * reach) continue;
    const own = ray.clone();
    thing.toOwnFrame(own.origin);
    thing.toOwnFrame(ray.at(1, own.direction)).sub(own.origin).normalize();
    for (const { meters: ownMeters, level } of crossings(own, thing)) {
      const meters = ownMeters * thing.scale;
      const point = ray.at(meters, new Vector3());
      if (meters < (first?.meters ?? furthestMeters) && counts(point, thing)) first = { point, meters, thing, level };
    }
  }
  return first;
}

/** Finds the first of a model's parts along a ray in that model's frame. */
export function firstPart(ray: Ray, parts: Placed[]): { placed: Placed; meters: number } | undefined {
  const met = parts.flatMap((placed) => [...partCrossings(ray, placed)].map(({ meters }) => ({ placed, meters })));
  return met.sort((a, b) => a.meters - b.meters)[0];
}

type Crossing = Pick<Hit, "meters" | "level">;

function* crossings(ray: Ray, { rig, moves }: Thing): Generator<Crossing> {
  if (!rig) return;
  if (moves) {
    const point = ray.intersectBox(new Box3().copy(rig.model.bounds).expandByScalar(WALKER_MARGIN_METERS), new Vector3());
    if (point) yield { meters: point.distanceTo(ray.origin), level: false };
    return;
  }
  for (const { piece, shift } of [{ piece: rig.trunk, shift: UNSHIFTED }, ...rig.bones]) {
    const unshifted = ray.clone().applyMatrix4(shift.clone().invert());
    for (const placed of piece.parts)
      if (!placed.part.Draped && unshifted.intersectsBox(placed.bounds)) yield* partCrossings(unshifted, placed);
  }
}

const shapes = new WeakMap<Placed, BufferGeometry>();

function* partCrossings(ray: Ray, placed: Placed): Generator<Crossing> {
  const shape = shapes.get(placed) ?? shapeOf(placed.part, PICKING_SIDES).toNonIndexed().applyMatrix4(placed.frame);
  shapes.set(placed, shape);
  const corners = shape.getAttribute("position");
  const [face, point] = [new Triangle(), new Vector3()];
  for (let i = 0; i < corners.count; i += 3) {
    const { a, b, c } = face.setFromAttributeAndIndices(corners, i, i + 1, i + 2);
    if (ray.intersectTriangle(a, b, c, true, point))
      yield { meters: point.distanceTo(ray.origin), level: face.getNormal(point).y > LEAST_LEVEL };
  }
}
