// A straight stretch of a walk. The server says only where it starts and ends, and when it began.
import { type Components, type Fall, TICKS_PER_SECOND } from "../protocol/entities";

/** Two tellings of one place differ by less than this, however rough. */
const ROUGH_METERS = 1;
/** News of a walker may be this late even on a good link, and on a slow one this. */
const LEAST_LATE_TICKS = 4;
const MOST_LATE_TICKS = 200;

const NOWHERE = { X: 0, Y: 0, Z: 0 };

export class Leg {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly yaw: number;
  readonly since: number;
  readonly meters: number;
  readonly metersPerTick: number;
  /** The way that it goes, for each metre. */
  readonly dx: number;
  readonly dy: number;
  readonly dz: number;
  readonly flying: boolean;
  readonly fall: Fall | undefined;
  readonly gravity: number;

  constructor({ transform, movement, physics }: Components) {
    const from = transform?.Position ?? NOWHERE;
    const to = movement?.Target ?? from;
    this.x = from.X;
    this.y = from.Y;
    this.z = from.Z;
    this.yaw = ((transform?.Yaw ?? 0) * Math.PI) / 180;
    this.fall = physics?.Fall ?? undefined;
    this.gravity = physics?.Gravity ?? 0;
    this.since = (this.fall ?? movement)?.Since ?? 0;
    this.flying = movement?.Flying ?? false;
    this.meters = Math.sqrt((to.X - from.X) ** 2 + (this.flying ? to.Y - from.Y : 0) ** 2 + (to.Z - from.Z) ** 2);
    this.metersPerTick = (movement?.SpeedMetersPerSecond ?? 0) / TICKS_PER_SECOND;
    const perMeter = this.meters > 0 ? 1 / this.meters : 0;
    this.dx = (to.X - from.X) * perMeter;
    this.dy = (to.Y - from.Y) * perMeter;
    this.dz = (to.Z - from.Z) * perMeter;
  }

  get onFoot(): boolean {
    return !this.flying && !this.fall;
  }

  alongAt(ticks: number): number {
    return Math.min(Math.max((ticks - this.since) * this.metersPerTick, 0), this.meters);
  }

  /** Whether the thing could have come by its own legs from an earlier course to this, or else was put here. */
  couldFollow(earlier: Leg, ticks: number): boolean {
    const speed = Math.max(this.metersPerTick, earlier.metersPerTick);
    const between = Math.sqrt((this.x - earlier.x) ** 2 + (this.z - earlier.z) ** 2);
    if (between > ROUGH_METERS + speed * Math.max(this.since - earlier.since, 0)) return false;
    // A slow link leaves legs out, so one that is under way may have been walking unseen since the earlier began.
    const now = Math.max(ticks, this.since);
    const late = Math.min(now - (this.meters > 0 ? earlier : this).since + LEAST_LATE_TICKS, MOST_LATE_TICKS);
    const along = this.alongAt(now);
    const alongEarlier = earlier.alongAt(now);
    const apartX = this.x + this.dx * along - earlier.x - earlier.dx * alongEarlier;
    const apartZ = this.z + this.dz * along - earlier.z - earlier.dz * alongEarlier;
    return Math.sqrt(apartX ** 2 + apartZ ** 2) <= ROUGH_METERS + 2 * speed * late;
  }
}
