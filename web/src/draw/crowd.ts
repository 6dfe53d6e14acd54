// Moves every thing in view to where it now is, and lists those that can be seen for drawing. This is the hot loop: it
// allocates nothing for a thing that stands or walks.
import { type Frustum, Matrix4, type PerspectiveCamera, Sphere, type Vector3 } from "three";
import { farMeters, type Level, middleMeters } from "../model/mesher";
import type { Model } from "../model/model";
import type { Thing } from "../world/thing";
import type { View } from "../world/view";
import type { Batches } from "./batches";

/** Things this near the place that is watched are drawn even out of sight, for the shadows that they cast into it. */
const SHADOW_METERS = 24;
/** For a slow walk. A quicker walker takes longer steps, and a far one is not seen to take any. */
const STRIDES_PER_METER = 1;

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

  private readonly sphere = new Sphere();
  private readonly frame = new Matrix4();
  private readonly boneFrame = new Matrix4();

  constructor(
    private readonly view: View,
    private readonly batches: Batches,
    private readonly camera: PerspectiveCamera,
    private readonly origin: Vector3,
  ) {}

  /** `focus` is relative to the origin, and nothing beyond `sightMeters` of it shows through the haze. */
  list(moment: Moment, frustum: Frustum, focus: Vector3, sightMeters: number): void {
    const { sphere, origin, camera } = this;
    const { things } = this.view;
    for (const thing of things.values()) {
      const { rig, walk } = thing;
      if (!rig) continue;
      if (moment.nowMs >= thing.dueMs && (thing.moves || thing.falls || thing.growing)) this.advance(thing, rig.model, moment);
      sphere.center.set(walk.x - origin.x, walk.y, walk.z - origin.z);
      sphere.radius = rig.model.reach * thing.scale;
      const dx = sphere.center.x - focus.x;
      const dz = sphere.center.z - focus.z;
      const fromFocus = Math.sqrt(dx * dx + dz * dz) - sphere.radius;
      const seen = fromFocus <= SHADOW_METERS || (fromFocus <= sightMeters && frustum.intersectsSphere(sphere));
      if (seen && !thing.seen) thing.dueMs = 0;
      thing.seen = seen;
      if (!seen) continue;
      const meters = sphere.center.distanceTo(camera.position) / this.detail;
      this.place(thing, meters < middleMeters(rig.model) ? 0 : meters < farMeters(rig.model) ? 1 : 2, moment);
    }
    this.batches.flush();
  }

  private advance(thing: Thing, model: Model, { ticks, nowMs }: Moment): void {
    const { walk } = thing;
    if (thing.moves || thing.falls) walk.advance(ticks, nowMs, this.view.ground);
    if (thing.growing) thing.dress(model, ticks);
    const meters = this.sphere.center.copy(walk).sub(this.origin).distanceTo(this.camera.position);
    const shiftMeters = !thing.seen ? UNSEEN_SHIFT_METERS : meters > farMeters(model) ? LEAST_SHIFT_ANGLE * meters : 0;
    const restMs = (1000 * shiftMeters) / Math.max(walk.speedMetersPerSecond, STROLL_METERS_PER_SECOND);
    // Rests of different lengths spread a crowd over the frames.
    thing.dueMs = nowMs + restMs * (0.75 + thing.quirk / 2);
  }

  private place({ rig, walk, scale, quirk, moves }: Thing, level: Level, moment: Moment): void {
    if (!rig) return;
    const { x, y, z } = this.sphere.center;
    const sin = walk.sin * scale;
    const cos = walk.cos * scale;
    this.frame.set(cos, 0, sin, x, 0, scale, 0, y, -sin, 0, cos, z, 0, 0, 0, 1);
    const strides = level === 2 ? 0 : (walk.strodeMeters * STRIDES_PER_METER) / (1 + 0.3 * walk.speedMetersPerSecond) + 9 * quirk;
    const phase = 2 * Math.PI * (strides - Math.floor(strides));
    const pace = level === 2 ? 0 : walk.pace;
    const hueTurn = (quirk - 0.5) * 2 * Math.PI;
    this.batches.of(rig.trunk, level).place(this.frame, phase, pace, hueTurn, moves);
    for (const bone of rig.bones) {
      bone.advance(moment.ticks, moment.elapsedMs);
      this.batches
        .of(bone.piece, level)
        .place(this.boneFrame.multiplyMatrices(this.frame, bone.shift), phase, pace, hueTurn, moves);
    }
  }
}
