// Where a thing is between messages. The server says only where a leg starts and ends, and when it began.
import { type Components, type Fall, TICKS_PER_SECOND } from "../protocol/entities";

export const STEP_METERS = 0.5;
/** The ground is felt this often along a leg, so that no stair is missed however seldom a walker is drawn. */
const FEEL_METERS = 0.4;
/** A correction under this is glided over. A larger one is a jump that the thing really made. */
const MAX_SLIP_METERS = 6;
const EASE_MS = 90;
/** Radians that are not worth turning. */
const LEAST_TURN = 0.001;
/** After this long unseen, a thing is put where it belongs and nothing is eased. */
const FORGET_MS = 1000;

export interface Surfaces {
  /** The highest surface at a place that is no higher than `ceiling`, or else the ground. */
  surfaceAt(x: number, z: number, ceiling: number): number;
}

class Leg {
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
    const from = transform?.Position ?? { X: 0, Y: 0, Z: 0 };
    const to = movement?.Target ?? from;
    this.x = from.X;
    this.y = from.Y;
    this.z = from.Z;
    this.yaw = ((transform?.Yaw ?? 0) * Math.PI) / 180;
    this.fall = physics?.Fall ?? undefined;
    this.gravity = physics?.Gravity ?? 0;
    this.since = (this.fall ?? movement)?.Since ?? 0;
    this.flying = movement?.Flying ?? false;
    this.meters = Math.hypot(to.X - from.X, this.flying ? to.Y - from.Y : 0, to.Z - from.Z);
    this.metersPerTick = (movement?.SpeedMetersPerSecond ?? 0) / TICKS_PER_SECOND;
    const perMeter = this.meters > 0 ? 1 / this.meters : 0;
    this.dx = (to.X - from.X) * perMeter;
    this.dy = (to.Y - from.Y) * perMeter;
    this.dz = (to.Z - from.Z) * perMeter;
  }
}

export class Walk {
  x = 0;
  y = 0;
  z = 0;
  /** Of its turn about Y. */
  sin = 0;
  cos = 1;
  /** From 0 at rest to 1 under way. */
  pace = 0;
  /** How far it has been seen to walk, which sets where it is in its stride. */
  strodeMeters = 0;

  private yaw = 0;
  private latest: Leg;
  private earlier: Leg;
  private current: Leg;
  private alongMeters = 0;
  private floorY = 0;
  private slipX = 0;
  private slipY = 0;
  private slipZ = 0;
  private advancedAtMs = -Infinity;

  constructor(has: Components) {
    this.latest = this.earlier = this.current = new Leg(has);
    this.follow(has);
  }

  get speedMetersPerSecond(): number {
    return this.current.metersPerTick * TICKS_PER_SECOND;
  }

  /** Takes a new course. The old one is kept to until the new one's moment. What cannot move is there at once. */
  follow(has: Components): void {
    this.earlier = this.latest;
    this.latest = new Leg(has);
    if ((has.movement || has.physics) && this.advancedAtMs > -Infinity) return;
    const leg = this.latest;
    this.earlier = this.current = leg;
    [this.x, this.y, this.z, this.floorY, this.alongMeters] = [leg.x, leg.y, leg.z, leg.y, 0];
    this.face(leg.yaw);
  }

  advance(ticks: number, nowMs: number, surfaces: Surfaces): void {
    const elapsedMs = nowMs - this.advancedAtMs;
    if (elapsedMs <= 0) return;
    this.advancedAtMs = nowMs;
    const leg = ticks < this.latest.since && this.current !== this.latest ? this.earlier : this.latest;
    const turned = leg !== this.current;
    if (turned) {
      this.current = leg;
      this.alongMeters = 0;
      this.floorY = leg.y;
    }
    const along = Math.min(Math.max((ticks - leg.since) * leg.metersPerTick, this.alongMeters), leg.meters);
    const kept = elapsedMs > FORGET_MS ? 0 : EASE_MS / (EASE_MS + elapsedMs);
    this.strodeMeters += along - this.alongMeters;
    this.climb(leg, along, surfaces);
    if (leg.fall) this.drop(leg.fall, leg.gravity, ticks);
    const x = leg.x + leg.dx * along;
    const z = leg.z + leg.dz * along;
    if (turned) this.slipFrom(x, z);
    this.slipX *= kept;
    this.slipY *= kept;
    this.slipZ *= kept;
    this.x = x + this.slipX;
    this.y = this.floorY + this.slipY;
    this.z = z + this.slipZ;
    const toTurn = leg.yaw - this.yaw;
    if (Math.abs(toTurn) > LEAST_TURN) this.face(leg.yaw - (toTurn - 2 * Math.PI * Math.round(toTurn / (2 * Math.PI))) * kept);
    // What is carried stands still, however it moves.
    const going = along < leg.meters && !leg.flying ? 1 : 0;
    this.pace = going + (this.pace - going) * kept;
  }

  private face(radians: number): void {
    this.yaw = radians;
    this.sin = Math.sin(radians);
    this.cos = Math.cos(radians);
  }

  private climb(leg: Leg, along: number, surfaces: Surfaces): void {
    if (leg.flying) {
      this.alongMeters = along;
      this.floorY = leg.y + leg.dy * along;
    }
    while (this.alongMeters < along) {
      const step = Math.min(FEEL_METERS, along - this.alongMeters);
      this.alongMeters = step < FEEL_METERS ? along : this.alongMeters + step;
      const y = surfaces.surfaceAt(
        leg.x + leg.dx * this.alongMeters,
        leg.z + leg.dz * this.alongMeters,
        this.floorY + STEP_METERS + step,
      );
      // Ground that is not in view has no height. What is steeper than a slope is a step, and is eased over.
      if (Number.isNaN(y)) continue;
      if (Math.abs(y - this.floorY) > step) this.slipY += this.floorY - y;
      this.floorY = y;
    }
  }

  private drop({ FromY = 0, ToY = 0, Since = 0 }: Fall, gravity: number, ticks: number): void {
    const seconds = Math.max(ticks - Since, 0) / TICKS_PER_SECOND;
    this.floorY = Math.max(FromY - (gravity * seconds * seconds) / 2, ToY);
  }

  private slipFrom(x: number, z: number): void {
    const near = Math.hypot(this.x - x, this.z - z) < MAX_SLIP_METERS;
    this.slipX = near ? this.x - x : 0;
    this.slipY = near ? this.y - this.floorY : 0;
    this.slipZ = near ? this.z - z : 0;
  }
}
