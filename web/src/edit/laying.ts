// Where a new piece goes, from where the pointer is or has been dragged.
import { Box3, MathUtils, Plane, type Ray, Vector3 } from "three";
import type { Shape } from "../protocol/designs";
import { floor, isStep, STAIRS_SIZE, shape, stairway, WALL_METERS, wall } from "./kit";
import { boundsOf, type Loose, unit } from "./loose";
import { rested, type Snapping, spansNear, stepped } from "./snap";

export type Piece = "wall" | "floor" | "stairs" | Shape;

/** A pointer this far past the edge of a top still means that top, since walls are drawn along edges. */
const EDGE_METERS = 0.35;
/** Anything narrower is no floor to stand a wall or stairs on. */
const BROAD_METERS = 0.6;
/** Near the horizon one pixel is any distance. */
const FURTHEST_METERS = 300;
/** What a click lays, with no drag to give a size. */
const CLICKED_METERS = 4;

export function onLevel(ray: Ray, y: number): Vector3 | undefined {
  const point = ray.intersectPlane(new Plane(unit(1), -y), new Vector3());
  return point && point.distanceTo(ray.origin) < FURTHEST_METERS ? point : undefined;
}

/** The first top along a ray that a piece could stand on, or else the ground. */
export function footing(all: Loose[], piece: Piece, ray: Ray): Vector3 | undefined {
  const least = piece === "wall" || piece === "stairs" ? BROAD_METERS : 0;
  const tops = all.flatMap((loose) => {
    const box = boundsOf([loose]);
    const { x, z } = box.getSize(new Vector3());
    const point = onLevel(ray, box.max.y);
    const bears = Math.min(x, z) >= least && !isStep(loose) && loose.part.Shape !== "Wedge";
    return bears && point && box.distanceToPoint(point) <= EDGE_METERS ? [point] : [];
  });
  return tops.sort((a, b) => a.distanceTo(ray.origin) - b.distanceTo(ray.origin))[0] ?? onLevel(ray, 0);
}

/** Snaps a point, round which something reaches by `half`, so that this lies flush with a neighbour's side. */
function settled(all: Loose[], point: Vector3, half: Vector3, snapping: Snapping, insideOnly = false): Vector3 {
  const near = new Box3().setFromCenterAndSize(point, half.clone().multiplyScalar(2));
  // Only what is on its level counts. A pane in a wall would draw it to the wall's middle.
  const level = all.filter((loose) => {
    const { min, max } = boundsOf([loose]).expandByScalar(0.01);
    return min.y <= point.y && point.y <= max.y;
  });
  const [x, z] = ([0, 2] as const).map((axis) => {
    const by = half.getComponent(axis);
    const stops = spansNear(level, unit(axis), near).flatMap(([low, high]) => [
      low + by,
      high - by,
      ...(insideOnly ? [] : [low - by, high + by]),
    ]);
    return rested(point.getComponent(axis), stops, snapping, EDGE_METERS + (insideOnly ? by : 0));
  });
  return new Vector3(x, point.y, z);
}

function wallBetween(all: Loose[], from: Vector3, to: Vector3 | undefined, snapping: Snapping): Loose[] {
  const settle = (point: Vector3) => settled(all, point, new Vector3(WALL_METERS / 2, 0, WALL_METERS / 2), snapping, true);
  const start = settle(from);
  if (!to) return wall(start, start.clone().setX(start.x + CLICKED_METERS));
  const run = settle(to).sub(start);
  const degrees = stepped(MathUtils.radToDeg(Math.atan2(run.z, run.x)), snapping.degrees);
  const along = new Vector3(Math.cos(MathUtils.degToRad(degrees)), 0, Math.sin(MathUtils.degToRad(degrees)));
  return wall(start, start.clone().addScaledVector(along, run.dot(along)));
}

/** A drag gives a wall's ends, a floor's corners, or the foot of stairs and the way that they rise. */
export function laid(all: Loose[], piece: Piece, from: Vector3, to: Vector3 | undefined, snapping: Snapping): Loose[] {
  if (piece === "wall") return wallBetween(all, from, to, snapping);
  const settle = (point: Vector3, half = new Vector3()) => settled(all, point, half, snapping);
  if (piece === "floor") {
    if (to) {
      // Over walls, the corners lean outwards, so that they take the walls' outer faces and not their inner ones.
      const lean = new Vector3(Math.sign(to.x - from.x), 0, Math.sign(to.z - from.z)).multiplyScalar(
        from.y > 0 ? WALL_METERS : 0,
      );
      return floor(settle(from.clone().sub(lean)), settle(to.clone().add(lean)));
    }
    const half = new Vector3(CLICKED_METERS / 2, 0, CLICKED_METERS / 2);
    return floor(settle(from, half).sub(half), settle(from, half).add(half));
  }
  if (piece !== "stairs") return shape(piece, settle(to ?? from, new Vector3(0.5, 0, 0.5)));
  const quarters = to ? Math.round(Math.atan2(from.x - to.x, from.z - to.z) / (Math.PI / 2)) : 0;
  const yaw = (quarters * Math.PI) / 2;
  const half = STAIRS_SIZE.clone().setY(0).divideScalar(2);
  const middle = new Vector3(0, 0, to ? -half.z : 0).applyAxisAngle(unit(1), yaw).add(from);
  return stairway(settle(middle, quarters % 2 === 0 ? half : new Vector3(half.z, 0, half.x)), yaw);
}
