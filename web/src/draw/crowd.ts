// Moves every thing in view to where it now is, and lists those that can be seen for drawing. This is the hot loop: it
// allocates nothing for a thing that stands or walks.
import { type Frustum, Matrix4, type PerspectiveCamera, type Vector3 } from "three";
import type { Level } from "../model/mesher";
import type { Rig } from "../model/rig";
import type { Thing } from "../world/thing";
import type { View } from "../world/view";
import type { Batches } from "./batches";
import * as Row from "./roster";

/** Things this near the place that is watched are drawn even out of sight, for the shadows that they cast into it. */
const SHADOW_METERS = 24;

/** A far figure is moved on only once it has gone this many radians across the screen, which is about a pixel. */
const LEAST_SHIFT_ANGLE = 0.001;
/** One that is out of sight is moved on in steps of this. */
const UNSEEN_SHIFT_METERS = 0.4;
const STROLL_METERS_PER_SECOND = 1.4;

export interface Moment {
  ticks: number;
  nowMs: number;
  elapsedMs: number;
}

export class Crowd {
  /** Scales the distances at which things are drawn more simply. */
  detail = 1;

  private readonly roster = new Row.Roster();
  /** The frustum's six planes, each as a normal and a constant. */
  private readonly planes = new Float64Array(24);
  private readonly frameCells = new Float32Array(16);
  private readonly frame = new Matrix4();
  private readonly boneFrame = new Matrix4();

  constructor(
    private readonly view: View,
    private readonly batches: Batches,
    private readonly camera: PerspectiveCamera,
    private readonly origin: Vector3,
  ) {
    for (const thing of view.things.values()) this.roster.enter(thing);
    view.observe({ settled: (thing) => this.roster.enter(thing), removed: (thing) => this.roster.strike(thing) });
  }

  /** `focus` is relative to the origin, and nothing beyond `sightMeters` of it shows through the haze. */
  list(moment: Moment, frustum: Frustum, focus: Vector3, sightMeters: number): void {
    const { cells, rigs } = this.roster;
    for (let row = 0; row < rigs.length; row++)
      if (moment.nowMs >= (cells[row * Row.COLUMNS + Row.DUE_MS] ?? 0)) this.advance(row, moment);
    this.planes.set(frustum.planes.flatMap(({ normal, constant }) => [...normal, constant]));
    this.placeSeen(moment, focus, sightMeters);
    this.batches.flush();
  }

  private placeSeen(moment: Moment, focus: Vector3, sightMeters: number): void {
    const { planes, detail, origin } = this;
    const { cells, rigs } = this.roster;
    const eye = this.camera.position;
    for (let row = 0; row < rigs.length; row++) {
      const at = row * Row.COLUMNS;
      const x = (cells[at + Row.X] ?? 0) - origin.x;
      const y = cells[at + Row.Y] ?? 0;
      const z = (cells[at + Row.Z] ?? 0) - origin.z;
      const radius = cells[at + Row.RADIUS] ?? 0;
      const fromFocus = Math.sqrt((x - focus.x) * (x - focus.x) + (z - focus.z) * (z - focus.z)) - radius;
      let seen = fromFocus <= sightMeters || fromFocus <= SHADOW_METERS;
      for (let i = 0; seen && fromFocus > SHADOW_METERS && i < planes.length; i += 4)
        seen = (planes[i] ?? 0) * x + (planes[i + 1] ?? 0) * y + (planes[i + 2] ?? 0) * z + (planes[i + 3] ?? 0) >= -radius;
      if (seen !== (cells[at + Row.SEEN] === 1)) {
        cells[at + Row.SEEN] = seen ? 1 : 0;
        cells[at + Row.DUE_MS] = 0;
      }
      const rig = rigs[row];
      if (!seen || !rig) continue;
      const meters = Math.sqrt((x - eye.x) * (x - eye.x) + (y - eye.y) * (y - eye.y) + (z - eye.z) * (z - eye.z)) / detail;
      const level = meters < (cells[at + Row.MIDDLE_METERS] ?? 0) ? 0 : meters < (cells[at + Row.FAR_METERS] ?? 0) ? 1 : 2;
      this.batches.of(rig.trunk, level).placeRow(cells, at, origin, level < 2);
      if (rig.bones.length > 0) this.placeBones(at, rig, level, moment);
    }
  }

  private advance(row: number, { ticks, nowMs }: Moment): void {
    const { roster } = this;
    const thing = roster.things[row];
    if (!thing) return;
    if (thing.moves || thing.falls) thing.walk.advance(ticks, nowMs, this.view.ground);
    if (thing.growing) {
      thing.dress(thing.rig?.model, ticks);
      roster.enter(thing);
    }
    const at = row * Row.COLUMNS;
    roster.pose(at, thing);
    roster.cells[at + Row.DUE_MS] = thing.moves || thing.falls || thing.growing ? nowMs + this.restMs(at, thing) : Infinity;
  }

  /** How long a thing can be left where it is drawn. */
  private restMs(at: number, { walk, quirk }: Thing): number {
    const { origin } = this;
    const { cells } = this.roster;
    const eye = this.camera.position;
    const meters = Math.sqrt((walk.x - origin.x - eye.x) ** 2 + (walk.y - eye.y) ** 2 + (walk.z - origin.z - eye.z) ** 2);
    const far = meters > (cells[at + Row.FAR_METERS] ?? 0);
    const shiftMeters = !cells[at + Row.SEEN] ? UNSEEN_SHIFT_METERS : far ? LEAST_SHIFT_ANGLE * meters : 0;
    // Rests of different lengths spread a crowd over the frames.
    return ((1000 * shiftMeters) / Math.max(walk.speedMetersPerSecond, STROLL_METERS_PER_SECOND)) * (0.75 + quirk / 2);
  }

  private placeBones(at: number, rig: Rig, level: Level, moment: Moment): void {
    const { cells } = this.roster;
    Row.writeFrame(cells, at, this.origin, this.frameCells, 0);
    this.frame.fromArray(this.frameCells);
    for (const bone of rig.bones) {
      bone.advance(moment.ticks, moment.elapsedMs);
      this.boneFrame.multiplyMatrices(this.frame, bone.shift);
      this.batches.of(bone.piece, level).placeRow(cells, at, this.origin, level < 2, this.boneFrame);
    }
  }
}
