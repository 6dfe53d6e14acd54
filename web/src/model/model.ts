// A design's own parts, each where it ends up.
import { Box3, Euler, MathUtils, Matrix4, Vector3 } from "three";
import type { Design, Part } from "../protocol/designs";
import type { Vec3 } from "../protocol/entities";
import { pathLength, vector } from "./ribbon";
import { shapeOf } from "./shapes";

/** The server's bound on a chain of parents. It also ends a loop in a design that is still being edited. */
const MAX_DEPTH = 16;
/** Bounds the cuts that draping adds to one design. Past it the step grows instead. */
const MAX_DRAPE_CUTS = 512;

export interface Placed {
  part: Part;
  /** The part itself, then each of its parents. */
  lineage: Placed[];
  frame: Matrix4;
  bounds: Box3;
}

const turn = new Euler();

/** Sets a matrix to the frame at a place, turned in degrees about Y, then X, then Z. */
export function setFrame(frame: Matrix4, at: Vec3, degrees: Vec3): Matrix4 {
  const radians = MathUtils.degToRad;
  turn.set(radians(degrees.X), radians(degrees.Y), radians(degrees.Z), "YXZ");
  return frame.makeRotationFromEuler(turn).setPosition(at.X, at.Y, at.Z);
}

export class Model {
  readonly parts: Placed[];
  readonly bounds = new Box3();
  /** Half the diagonal of the bounds, and the furthest that they reach from the origin. */
  readonly radius: number;
  readonly reach: number;
  readonly drapeStepMeters: number;

  constructor(readonly design: Design) {
    this.parts = design.Parts.map((part) => ({ part, lineage: [], frame: new Matrix4(), bounds: new Box3() }));
    const byId = new Map(this.parts.map((placed) => [placed.part.Id, placed]));
    for (const placed of this.parts) {
      for (let up: Placed | undefined = placed; up && placed.lineage.length <= MAX_DEPTH; ) {
        placed.lineage.push(up);
        placed.frame.premultiply(setFrame(new Matrix4(), up.part.Position, up.part.Rotation));
        up = up.part.Parent ? byId.get(up.part.Parent) : undefined;
      }
      this.bounds.union(placed.bounds.copy(ownBounds(placed.part)).applyMatrix4(placed.frame));
    }
    this.radius = this.bounds.getSize(new Vector3()).length() / 2;
    this.reach = this.radius + this.bounds.getCenter(new Vector3()).length();
    const drapedMeters = design.Parts.reduce((sum, part) => sum + (part.Draped ? pathLength(part.Path ?? []) : 0), 0);
    this.drapeStepMeters = Math.max(1, drapedMeters / MAX_DRAPE_CUTS);
  }

  tagged(tag: string): Placed | undefined {
    return this.parts.find(({ part }) => part.Tag === tag);
  }
}

/** The box that holds a part in its own frame. */
export function ownBounds(part: Part): Box3 {
  if (part.Shape === "Ribbon") {
    const strip = shapeOf(part, 0);
    strip.computeBoundingBox();
    return strip.boundingBox ?? new Box3();
  }
  const size = vector(part.Scale);
  return new Box3().setFromCenterAndSize(new Vector3(), part.Shape === "Plane" ? size.setY(0) : size);
}
