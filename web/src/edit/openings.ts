// Doorways, windows and stairwells. A design has no holes, so a box that is cut becomes the boxes round the opening.
import { Box3, MathUtils, Vector3 } from "three";
import { LINTEL } from "../model/doorways";
import { type Part, vec } from "../protocol/designs";
import { groupOf, isStep, newPart, STAIRS_SIZE, WALL_METERS } from "./kit";
import { namer } from "./limits";
import { AXES, type Axis, axisAlong, axisOf, blockOf, boundsOf, type Loose, Refused, tidied, unit } from "./loose";
import type { Expand } from "./shorthand";
import { stepped } from "./snap";
import { shiftBy } from "./transform";

export type Cutter = "doorway" | "window";

/** Width and height. A doorway takes the shipped Door, and leaves headroom even where a floor lies inside the wall's foot. */
const DOORWAY_METERS = [1.6, 2.4] as const;
const WINDOW_METERS = [1.2, 1.2] as const;
const SMALLEST_WINDOW_METERS = 0.4;
/** What is left of a wall beside an opening. It keeps one clear of the wall that meets this at a corner. */
const JAMB_METERS = 0.2;
const JOINED_METERS = 0.002;
/** A strip that would be narrower than this goes with the opening. */
const SLIVER_METERS = 0.05;
/** A stairwell is fitted to stairs that are this near the pointer. */
const STAIRS_NEAR_METERS = 1.5;

export interface Opening {
  target: Loose;
  kind: Cutter | "stairwell";
  /** In the target's own frame, as are the axes. */
  box: Box3;
  across: Axis;
  up: Axis;
  through: Axis;
}

/** Of equal sides a level one is taken, so that a block is cut as a wall is. */
function thinnestOf(loose: Loose): Axis {
  const [size, upright] = [blockOf(loose).box.getSize(new Vector3()), axisAlong(loose.frame, unit(1))];
  const meters = (axis: Axis) => size.getComponent(axis) + (axis === upright ? 1e-6 : 0);
  return AXES.reduce((best, axis) => (meters(axis) <= meters(best) ? axis : best));
}

/** The whole of a wall or a floor that has been cut: the parts that lie within one's thickness and are joined to it. */
export function slabOf(all: Loose[], one: Loose): Loose[] {
  const through = thinnestOf(one);
  const roomy = blockOf(one).box.expandByScalar(JOINED_METERS);
  const within = all
    .map((loose) => ({ loose, box: boundsOf([loose], one.frame) }))
    .filter(({ box }) => box.min.getComponent(through) >= roomy.min.getComponent(through))
    .filter(({ box }) => box.max.getComponent(through) <= roomy.max.getComponent(through));
  const found = new Set(within.filter(({ loose }) => loose === one));
  for (const { box } of found) {
    const reach = box.clone().expandByScalar(JOINED_METERS);
    for (const other of within) if (other.box.intersectsBox(reach)) found.add(other);
  }
  return [...found].map(({ loose }) => loose);
}

/** The flight that comes up to a floor near a point, in that floor's frame. */
function stairsUnder(all: Loose[], target: Loose, point: Vector3): Box3 | undefined {
  const slab = boundsOf([target]).expandByScalar(SLIVER_METERS);
  const apart = (flight: Loose[]) =>
    boundsOf(flight)
      .expandByVector(new Vector3(0, 1, 0))
      .distanceToPoint(point);
  const [nearest] = all
    .filter(isStep)
    .map((step) => groupOf(all, step))
    .filter((flight) => boundsOf(flight).min.y < slab.min.y && boundsOf(flight).intersectsBox(slab))
    .filter((flight) => apart(flight) <= STAIRS_NEAR_METERS)
    .sort((a, b) => apart(a) - apart(b));
  return nearest && boundsOf(nearest, target.frame);
}

/** Plans an opening through a box's thinnest side, as near to a point as it fits. */
export function openingAt(all: Loose[], target: Loose, point: Vector3, cutter: Cutter, gridMeters: number): Opening {
  const { part, frame } = target;
  if (part.Shape !== "Cube" || isStep(target)) throw new Refused("Only a plain box can be cut. Point at a wall or a floor.");
  if (part.Material === "Glass" && cutter === "window") throw new Refused("That is glass already. Point at a wall.");
  const whole = blockOf(target).box;
  const size = whole.getSize(new Vector3());
  const [upright, through] = [axisAlong(frame, unit(1)), thinnestOf(target)];
  const up = through !== upright ? upright : through === 2 ? 1 : 2;
  const across = (3 - through - up) as Axis;
  const kind = through === upright && cutter === "doorway" ? "stairwell" : cutter;
  const own = point.clone().applyMatrix4(frame.clone().invert());
  const box = whole.clone();
  const fit = (axis: Axis, wanted: number, least: number, margin: number) => {
    const side = size.getComponent(axis);
    const meters = Math.min(wanted, side - 2 * margin);
    if (meters < least - 1e-6)
      throw new Refused(`There is no room for a ${kind} here. Point at a larger piece, or size this one up.`);
    // Steps are counted from the part's edge, so that windows in walls of one height line up.
    const low = MathUtils.clamp(
      stepped(own.getComponent(axis) + (side - meters) / 2, gridMeters),
      margin,
      side - margin - meters,
    );
    box.min.setComponent(axis, low - side / 2);
    box.max.setComponent(axis, low - side / 2 + meters);
  };
  if (kind === "window") {
    fit(across, WINDOW_METERS[0], SMALLEST_WINDOW_METERS, JAMB_METERS);
    fit(up, WINDOW_METERS[1], SMALLEST_WINDOW_METERS, JAMB_METERS);
  } else if (kind === "doorway") {
    const [width, height] = DOORWAY_METERS;
    own.setComponent(up, -Math.sign(axisOf(frame, up).y) * size.getComponent(up));
    fit(across, width, width, JAMB_METERS);
    fit(up, height, height, 0);
  } else {
    const flight = stairsUnder(all, target, point);
    for (const axis of [across, up]) {
      if (!flight) fit(axis, axis === up ? STAIRS_SIZE.z : STAIRS_SIZE.x, STAIRS_SIZE.x, 0);
      else for (const end of ["min", "max"] as const) box[end].setComponent(axis, flight[end].getComponent(axis));
    }
    box.intersect(whole);
  }
  for (const axis of [across, up])
    for (const end of ["min", "max"] as const) {
      const edge = whole[end].getComponent(axis);
      if (Math.abs(box[end].getComponent(axis) - edge) <= SLIVER_METERS) box[end].setComponent(axis, edge);
    }
  if (box.equals(whole)) throw new Refused("That would cut the whole part away. Size it up first, or remove it.");
  return { target, kind, box, across, up, through };
}

/** One of the boxes that a cut leaves, in its target's frame. */
export interface Remnant {
  space: Box3;
  role: "rest" | "lintel" | "pane";
}

/** Asks for a wall or a floor with the opening in it, as large as the target's face. */
export async function remnantsOf(expand: Expand, { target, kind, box, across, up, through }: Opening): Promise<Remnant[]> {
  const whole = blockOf(target).box;
  const [half, size, middle] = [whole.max, box.getSize(new Vector3()), box.getCenter(new Vector3())];
  // A doorway is at a wall's foot, whichever way up the part is.
  const rising = axisOf(target.frame, up).y < -0.5 ? -1 : 1;
  const [u, v] = [half.getComponent(across), half.getComponent(up)];
  const [Width, Height] = [size.getComponent(across), size.getComponent(up)];
  const [X, low] = [middle.getComponent(across), rising * middle.getComponent(up) - Height / 2];
  const inFloor = kind === "stairwell";
  // A wall runs on past its ends by half its thickness.
  const end = u - WALL_METERS / 2;
  const { Parts } = await expand(
    inFloor
      ? {
          Shape: "Floor",
          From: vec(-u, 0, -v),
          To: vec(u, 0, v),
          Openings: [{ From: vec(X - Width / 2, 0, low), To: vec(X + Width / 2, 0, low + Height) }],
        }
      : {
          Shape: "Wall",
          From: vec(-end, -v),
          To: vec(end, v),
          Thickness: WALL_METERS,
          Openings: [{ Kind: kind === "doorway" ? "door" : "window", X, Width, Height, Sill: Math.max(0, low + v) }],
        },
  );
  const second = inFloor ? "Z" : "Y";
  return Parts.map(({ Position, Scale, Material, Tag }) => {
    const role = Material === "Glass" ? "pane" : Tag === LINTEL ? "lintel" : "rest";
    const thickness = Math.min(2 * half.getComponent(through), role === "pane" ? Scale.Z : Infinity);
    const centre = new Vector3().setComponent(across, Position.X).setComponent(up, rising * Position[second]);
    const sides = new Vector3().setComponent(across, Scale.X).setComponent(up, Scale[second]).setComponent(through, thickness);
    return { space: new Box3().setFromCenterAndSize(centre, sides), role };
  });
}

/** The first of the boxes that are left keeps the part's id and tag, and so its children. */
export function cut(all: Loose[], target: Loose, remnants: Remnant[]): Loose[] {
  const name = namer(all);
  const { Id, Parent, Solid } = target.part;
  const partFor = (role: Remnant["role"]): Part =>
    role === "pane"
      ? { ...newPart(name("pane")), Material: "Glass", Parent, Solid }
      : { ...target.part, Id: name(Id), Tag: role === "lintel" ? LINTEL : undefined };
  const pieces = remnants.map(({ space, role }, at): Loose => {
    const part = at === 0 ? target.part : partFor(role);
    return {
      part: { ...part, Scale: tidied(space.getSize(new Vector3())) },
      frame: target.frame.clone().multiply(shiftBy(space.getCenter(new Vector3()))),
    };
  });
  return all.flatMap((loose) => (loose.part.Id === Id ? pieces : [loose]));
}
