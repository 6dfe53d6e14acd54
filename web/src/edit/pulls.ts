// What a drag does to the parts, as a function of the ray through the pointer.
import { MathUtils, Plane, type Ray, Vector3 } from "three";
import { onLevel } from "./laying";
import { type Axis, among, blockRound, boundsOf, familyOf, type Loose, unit } from "./loose";
import { rested, type Snapping, spanOf, stepped, stopsFor } from "./snap";
import { moved, sized, turned } from "./transform";

/** How a drag began. */
export interface Grip {
  all: Loose[];
  ids: readonly string[];
  ray: Ray;
  origin: Vector3;
  snapping: Snapping;
  /** How near a neighbour's face must be to be snapped to. */
  pullMeters: number;
}

/** It gives nothing for a ray that says nothing, such as one above the horizon. */
export type Pull = (ray: Ray) => { all: Loose[]; figures: string } | undefined;

/** A ring is seen edge on if the ray's share along its axis is less than this. */
const EDGE_ON = 0.12;
const EDGE_ON_DEGREES_PER_RADIAN = 900;

export const figure = (value: number): string => String(Number(value.toFixed(2)));

export const sizeText = (size: Vector3): string => `${size.toArray().map(figure).join(" × ")} m`;

/** How far along a line a ray passes nearest to it. */
function metersAlong(ray: Ray, origin: Vector3, along: Vector3): number | undefined {
  const [apart, lean] = [ray.origin.clone().sub(origin), ray.direction.dot(along)];
  return lean * lean > 0.999 ? undefined : (apart.dot(along) - lean * apart.dot(ray.direction)) / (1 - lean * lean);
}

function draggedAlong(grip: Grip, ray: Ray, along: Vector3): number | undefined {
  const [from, to] = [metersAlong(grip.ray, grip.origin, along), metersAlong(ray, grip.origin, along)];
  return from === undefined || to === undefined ? undefined : to - from;
}

function shifted({ all, ids, snapping, pullMeters }: Grip, wanted: Vector3, axes: Axis[]): ReturnType<Pull> {
  const family = familyOf(all, ids);
  const others = all.filter((loose) => !family.includes(loose));
  const near = boundsOf(family).translate(wanted);
  const by = new Vector3();
  for (const axis of axes) {
    const stops = stopsFor(spanOf(family, unit(axis)), others, unit(axis), near);
    by.setComponent(axis, rested(wanted.getComponent(axis), stops, snapping, pullMeters));
  }
  const figures = axes.map((axis) => `${"XYZ"[axis]} ${figure(by.getComponent(axis))} m`).join(", ");
  return { all: moved(all, ids, by), figures };
}

/** Slides parts on the level of the point by which they are held. */
export const sliding =
  (grip: Grip): Pull =>
  (ray) => {
    const to = onLevel(ray, grip.origin.y);
    return to && shifted(grip, to.sub(grip.origin), [0, 2]);
  };

export const moving =
  (grip: Grip, axis: Axis): Pull =>
  (ray) => {
    const meters = draggedAlong(grip, ray, unit(axis));
    return meters === undefined ? undefined : shifted(grip, unit(axis).multiplyScalar(meters), [axis]);
  };

export const sizing =
  (grip: Grip, axis: Axis, side: 1 | -1, outward: Vector3): Pull =>
  (ray) => {
    const meters = draggedAlong(grip, ray, outward);
    if (meters === undefined) return undefined;
    const some = among(grip.all, grip.ids);
    const others = grip.all.filter((loose) => !some.includes(loose));
    const near = boundsOf(some).union(boundsOf(some).translate(outward.clone().multiplyScalar(meters)));
    const stops = stopsFor([spanOf(some, outward)[1]], others, outward, near);
    const all = sized(grip.all, grip.ids, axis, side, rested(meters, stops, grip.snapping, grip.pullMeters));
    return { all, figures: sizeText(blockRound(among(all, grip.ids)).box.getSize(new Vector3())) };
  };

export const turning =
  ({ all, ids, ray: first, origin, snapping }: Grip, axis: Axis): Pull =>
  (ray) => {
    const along = unit(axis);
    const plane = new Plane().setFromNormalAndCoplanarPoint(along, origin);
    const [from, to] = [first, ray].map((each) => each.intersectPlane(plane, new Vector3())?.sub(origin));
    const swept =
      Math.abs(first.direction.dot(along)) < EDGE_ON
        ? EDGE_ON_DEGREES_PER_RADIAN * ray.direction.clone().cross(first.direction).dot(along)
        : from && to && MathUtils.radToDeg(Math.atan2(from.clone().cross(to).dot(along), from.dot(to)));
    if (swept === undefined) return undefined;
    const degrees = stepped(swept, snapping.degrees);
    return { all: turned(all, ids, origin, along, degrees), figures: `${figure(degrees)}° about ${"XYZ"[axis]}` };
  };
