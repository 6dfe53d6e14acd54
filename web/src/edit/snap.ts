// Where a drag comes to rest: against a neighbour's face if one is close, and otherwise on the grid.
import { type Box3, Vector3 } from "three";
import { blockOf, boundsOf, cornersOf, isSquareTo, type Loose } from "./loose";

/** A step of 0 is no snapping. */
export interface Snapping {
  gridMeters: number;
  degrees: number;
  faces: boolean;
}

/** A part further than this from what is dragged is no neighbour. */
const NEIGHBOUR_METERS = 1;

/** With no step, a figure is still kept to hundredths. */
export const stepped = (figure: number, step: number): number => Math.round(figure / (step || 0.01)) * (step || 0.01);

/** How far along a direction some parts begin and end. */
export function spanOf(some: Loose[], along: Vector3): [number, number] {
  const reaches = some.flatMap((loose) => cornersOf(blockOf(loose)).map((corner) => corner.dot(along)));
  return [Math.min(...reaches), Math.max(...reaches)];
}

/** The spans along a direction of the parts that are square to it and near a box. */
export function spansNear(others: Loose[], along: Vector3, near: Box3): [number, number][] {
  const within = near.clone().expandByScalar(NEIGHBOUR_METERS);
  return others
    .filter((other) => isSquareTo(other.frame, along) && boundsOf([other]).intersectsBox(within))
    .map((other) => spanOf([other], along));
}

/** The nearest of some stops if it is within `pullMeters`, and otherwise the nearest step of the grid. */
export function rested(meters: number, stops: number[], snapping: Snapping, pullMeters: number): number {
  const off = (stop: number) => Math.abs(stop - meters);
  const [nearest] = stops.filter((stop) => snapping.faces && off(stop) <= pullMeters).sort((a, b) => off(a) - off(b));
  return nearest ?? stepped(meters, snapping.gridMeters);
}

/** The distances along a direction that would bring any of some faces level with a neighbour's, or with the ground. */
export function stopsFor(faces: number[], others: Loose[], along: Vector3, near: Box3): number[] {
  const ground = Math.abs(along.dot(new Vector3(0, 1, 0))) > 0.9999 ? [0] : [];
  return [...ground, ...spansNear(others, along, near).flat()].flatMap((theirs) => faces.map((ours) => theirs - ours));
}
