// Where a thing is drawn between messages: on its leg, or off it by a slip that is made up at a believable speed.
import { type Components, type Fall, TICKS_PER_SECOND } from "../protocol/entities";
import { Leg } from "./leg";

export const STEP_METERS = 0.5;
/** The ground is felt this often along a leg, so that no stair is missed however seldom a walker is drawn. */
const FEEL_METERS = 0.4;
/** A walker makes up a slip by going this share of its speed faster or slower. */
export const CATCH_UP = 0.5;
/** A slip over this is walked off, facing the way and on the ground that is there. */
const ASTRAY_METERS = 0.5;
/** One that has stopped a little too far on drifts back at this speed, and is not seen to step. */
const DRIFT_METERS_PER_TICK = 0.25 / TICKS_PER_SECOND;
/** What has no speed of its own makes up a slip at this. */
const LEAST_METERS_PER_TICK = 1 / TICKS_PER_SECOND;
/** A thing that was put less than this away is whisked there. Further, it is there at once. */
const WHISK_METERS = 6;
const EASE_MS = 90;
/** Radians that are not worth turning, and metres that are not worth easing. */
const LEAST_TURN = 0.001;
const LEAST_SLIP_METERS = 0.001;
/** After this long unseen, a thing is put where it belongs and nothing is eased. */
const FORGET_MS = 1000;

export interface Surfaces {
  /** The highest surface at a place that is no higher than `ceiling`, or else the ground. */
  surfaceAt(x: number, z: number, ceiling: number): number;
}

/** A leg, and the moment of it to draw, in place of what the server has told. */
export interface Guess {
  leg: Leg;
  ticks: number;
  /** How fast that moment goes on, beside the clock. */
  rate: number;
}

const settled = (slip: number) => (Math.abs(slip) < LEAST_SLIP_METERS ? 0 : slip);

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
  /** The server's newest word. */
  latest: Leg;

  private yaw = 0;
  private earlier: Leg;
  /** Which of those two has had its moment, and the leg that is drawn, which differs during a guess. */
  private due: Leg;
  private current: Leg;
  private alongMeters = 0;
  private floorY = 0;
  private slipX = 0;
  private slipY = 0;
  private slipZ = 0;
  /** How the present slip is being made up. */
  private manner: "unseen" | "astray" | "whisked" = "unseen";
  private advancedAtMs = -Infinity;
  private advancedAtTicks = 0;

  constructor(has: Components) {
    this.latest = this.earlier = this.due = this.current = new Leg(has);
    this.standAt(this.latest);
  }

  get speedMetersPerSecond(): number {
    return this.current.metersPerTick * TICKS_PER_SECOND;
  }

  /** Takes a new course. The old one is kept to until the new one's moment. What cannot move is there at once. */
  follow(has: Components): void {
    const leg = new Leg(has);
    // A leg that is told again replaces its first telling.
    if (leg.since !== this.latest.since || this.due === this.latest) this.earlier = this.latest;
    this.latest = leg;
    if (!(has.movement || has.physics) || this.advancedAtMs === -Infinity) this.standAt(leg);
  }

  advance(ticks: number, nowMs: number, surfaces: Surfaces, guess?: Guess): void {
    const elapsedMs = nowMs - this.advancedAtMs;
    if (elapsedMs <= 0) return;
    const elapsedTicks = Math.max(ticks - this.advancedAtTicks, 0);
    this.advancedAtMs = nowMs;
    this.advancedAtTicks = ticks;
    const kept = elapsedMs > FORGET_MS ? 0 : EASE_MS / (EASE_MS + elapsedMs);
    const due = ticks < this.latest.since && this.due !== this.latest ? this.earlier : this.latest;
    const put = due !== this.due && !due.couldFollow(this.due, ticks);
    this.due = due;

    const leg = guess?.leg ?? due;
    if (guess) this.takeUp(leg, guess.ticks - guess.rate * elapsedTicks, put, surfaces);
    else if (leg !== this.current) this.takeUp(leg, ticks - elapsedTicks, put, surfaces);
    const along = Math.max(leg.alongAt(guess?.ticks ?? ticks), this.alongMeters);
    const going = this.alongMeters < leg.meters;
    this.climb(leg, along, surfaces);
    if (leg.fall) this.drop(leg.fall, leg.gravity, ticks);
    const x = leg.x + leg.dx * along;
    const z = leg.z + leg.dz * along;
    // A slip is made up in a paused world too.
    if (this.slipX !== 0 || this.slipY !== 0 || this.slipZ !== 0)
      this.makeUp(going, kept, Math.max(elapsedTicks, (elapsedMs * TICKS_PER_SECOND) / 1000));
    else this.manner = "unseen";

    const movedX = x + this.slipX - this.x;
    const movedZ = z + this.slipZ - this.z;
    const meters = Math.sqrt(movedX * movedX + movedZ * movedZ);
    const astray = this.manner === "astray" && leg.onFoot;
    this.x = x + this.slipX;
    this.z = z + this.slipZ;
    if ((astray || guess) && kept > 0) this.feelFloor(meters, kept, surfaces);
    this.y = this.floorY + this.slipY;
    this.strodeMeters += meters;
    this.turnTo(astray && meters > 0 ? Math.atan2(movedX, movedZ) : leg.yaw, kept);
    // What is carried stands still, however it moves.
    const pace = astray || (along < leg.meters && !leg.flying) ? 1 : 0;
    this.pace = pace + settled((this.pace - pace) * kept);
  }

  private standAt(leg: Leg): void {
    this.earlier = this.due = leg;
    this.begin(leg);
    this.x = leg.x;
    this.y = leg.y;
    this.z = leg.z;
    this.face(leg.yaw);
  }

  private begin(leg: Leg): void {
    this.current = leg;
    this.alongMeters = 0;
    this.floorY = leg.y;
  }

  private turnTo(radians: number, kept: number): void {
    if (radians === this.yaw) return;
    const toTurn = radians - this.yaw;
    const left = (toTurn - 2 * Math.PI * Math.round(toTurn / (2 * Math.PI))) * kept;
    this.face(Math.abs(left) > LEAST_TURN ? radians - left : radians);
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

  /** Goes over to a leg. The slip is from where the thing was last drawn to where that leg had it then. */
  private takeUp(leg: Leg, thenTicks: number, put: boolean, surfaces: Surfaces): void {
    const along = leg.alongAt(thenTicks);
    this.begin(leg);
    this.climb(leg, along, surfaces);
    if (leg.fall) this.drop(leg.fall, leg.gravity, thenTicks);
    this.slipX = this.x - (leg.x + leg.dx * along);
    this.slipY = this.y - this.floorY;
    this.slipZ = this.z - (leg.z + leg.dz * along);
    const meters = Math.sqrt(this.slipX ** 2 + this.slipZ ** 2);
    if (put && meters >= WHISK_METERS) this.slipX = this.slipY = this.slipZ = 0;
    else if (put) this.manner = "whisked";
    else if (meters > ASTRAY_METERS && this.manner === "unseen") this.manner = "astray";
  }

  private makeUp(going: boolean, kept: number, ticks: number): void {
    const { flying } = this.current;
    const meters = Math.sqrt(this.slipX ** 2 + (flying ? this.slipY : 0) ** 2 + this.slipZ ** 2);
    const bounded = kept > 0 && meters > 0 && this.manner !== "whisked";
    const share = bounded ? Math.max(kept, 1 - (this.slipMetersPerTick(going) * ticks) / meters) : kept;
    this.slipX = settled(this.slipX * share);
    this.slipY = settled(this.slipY * (flying ? share : kept));
    this.slipZ = settled(this.slipZ * share);
  }

  private slipMetersPerTick(going: boolean): number {
    const { metersPerTick } = this.current;
    if (going && metersPerTick > 0) return CATCH_UP * metersPerTick;
    const tooFarOn = this.manner === "unseen" && this.slipX * this.sin + this.slipZ * this.cos > 0;
    return tooFarOn ? DRIFT_METERS_PER_TICK : Math.max(metersPerTick, LEAST_METERS_PER_TICK);
  }

  /** Stands it on what is under it, which is not what is under its leg. */
  private feelFloor(movedMeters: number, kept: number, surfaces: Surfaces): void {
    const floor = surfaces.surfaceAt(this.x, this.z, Math.max(this.y, this.floorY) + STEP_METERS + movedMeters);
    if (Number.isNaN(floor)) return;
    this.slipY = floor - this.floorY + (Math.abs(floor - this.y) > movedMeters ? (this.y - floor) * kept : 0);
  }
}
