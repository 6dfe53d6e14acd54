// What drawing needs to know of each thing in view, in rows of one array. A frame reads it from end to end, and so need
// not visit the things themselves, which lie all over the heap.
import type { TypedArray, Vector3 } from "three";
import { farMeters, middleMeters } from "../model/mesher";
import type { Rig } from "../model/rig";
import type { Thing } from "../world/thing";

/** The columns. */
export const DUE_MS = 0;
export const SEEN = 1;
export const X = 2;
export const Y = 3;
export const Z = 4;
export const RADIUS = 5;
export const MIDDLE_METERS = 6;
export const FAR_METERS = 7;
/** Of its turn, times its scale. */
export const SIN = 8;
export const COS = 9;
export const SCALE = 10;
export const PHASE = 11;
export const PACE = 12;
export const HUE_TURN = 13;
export const MOVES = 14;
export const COLUMNS = 15;

/** For a slow walk. A quicker walker takes longer steps. */
const STRIDES_PER_METER = 1;

/** Writes a row's place, turn and scale as a matrix, over an affine one or over zeros. */
export function writeFrame(cells: Float64Array, at: number, origin: Vector3, matrix: TypedArray, to: number): void {
  const sin = cells[at + SIN] ?? 0;
  matrix[to] = matrix[to + 10] = cells[at + COS] ?? 0;
  matrix[to + 1] = matrix[to + 4] = matrix[to + 6] = matrix[to + 9] = 0;
  matrix[to + 2] = -sin;
  matrix[to + 5] = cells[at + SCALE] ?? 0;
  matrix[to + 8] = sin;
  matrix[to + 12] = (cells[at + X] ?? 0) - origin.x;
  matrix[to + 13] = cells[at + Y] ?? 0;
  matrix[to + 14] = (cells[at + Z] ?? 0) - origin.z;
  matrix[to + 15] = 1;
}

export class Roster {
  readonly things: Thing[] = [];
  readonly rigs: Rig[] = [];
  cells = new Float64Array(256 * COLUMNS);

  private readonly rows = new Map<Thing, number>();

  /** Lists a thing, or takes in a change to it. One that has no looks yet is left out. */
  enter(thing: Thing): void {
    const { rig, scale } = thing;
    if (rig) {
      const row = this.rows.get(thing) ?? this.append(thing);
      const [{ cells }, at] = [this, row * COLUMNS];
      this.rigs[row] = rig;
      cells[at + DUE_MS] = 0;
      cells[at + RADIUS] = rig.model.reach * scale;
      cells[at + MIDDLE_METERS] = middleMeters(rig.model);
      cells[at + FAR_METERS] = farMeters(rig.model);
      cells[at + SCALE] = scale;
      cells[at + HUE_TURN] = (thing.quirk - 0.5) * 2 * Math.PI;
      cells[at + MOVES] = Number(thing.moves);
    } else this.strike(thing);
  }

  /** The last row takes its place. */
  strike(thing: Thing): void {
    const row = this.rows.get(thing);
    if (row === undefined) return;
    this.rows.delete(thing);
    const [last, rig] = [this.things.pop(), this.rigs.pop()];
    if (!last || !rig || last === thing) return;
    [this.things[row], this.rigs[row]] = [last, rig];
    this.rows.set(last, row);
    this.cells.copyWithin(row * COLUMNS, this.things.length * COLUMNS, (this.things.length + 1) * COLUMNS);
  }

  /** Copies where a thing now is into the row that begins at a cell. */
  pose(at: number, { walk, scale, quirk }: Thing): void {
    const { cells } = this;
    const strides = (walk.strodeMeters * STRIDES_PER_METER) / (1 + 0.3 * walk.speedMetersPerSecond) + 9 * quirk;
    cells[at + X] = walk.x;
    cells[at + Y] = walk.y;
    cells[at + Z] = walk.z;
    cells[at + SIN] = walk.sin * scale;
    cells[at + COS] = walk.cos * scale;
    cells[at + PHASE] = 2 * Math.PI * (strides - Math.floor(strides));
    cells[at + PACE] = walk.pace;
  }

  private append(thing: Thing): number {
    const row = this.things.push(thing) - 1;
    if (row * COLUMNS === this.cells.length) {
      const larger = new Float64Array(2 * this.cells.length);
      larger.set(this.cells);
      this.cells = larger;
    }
    this.rows.set(thing, row);
    this.cells[row * COLUMNS + SEEN] = 1;
    return row;
  }
}
