// The world's time, between the messages that tell it.
import { TICKS_PER_SECOND } from "../protocol/entities";

/** Updates come ten times a second. Drawing this far behind, a change of course is known before it is due. */
const LAG_MS = 100;
/** An error of more than this is not drift. */
const JUMP_MS = 1000;

export class Clock {
  private ticks = 0;
  private atMs = 0;
  private ticksPerMs = 0;
  private toldTicks = 0;

  set(ticks: number, speed: number, nowMs: number): void {
    this.toldTicks = ticks;
    [this.ticks, this.atMs, this.ticksPerMs] = [ticks, nowMs, (speed * TICKS_PER_SECOND) / 1000];
  }

  /** The world's: 0 while it is paused, and 1 as a rule. */
  get speed(): number {
    return Math.round((1000 * this.ticksPerMs) / TICKS_PER_SECOND);
  }

  /** A message can be late and never early, so one that is ahead of the clock is believed more. */
  correct(ticks: number, nowMs: number): void {
    // One frame may stand for many messages, and is only one reading.
    if (ticks <= this.toldTicks) return;
    this.toldTicks = ticks;
    const error = ticks - this.at(nowMs + LAG_MS);
    const trust = Math.abs(error) > JUMP_MS * this.ticksPerMs ? 1 : error > 0 ? 0.3 : 0.05;
    this.ticks += error * trust;
  }

  /** The moment to draw, in ticks and fractions of one. */
  at(nowMs: number): number {
    return this.ticks + (nowMs - LAG_MS - this.atMs) * this.ticksPerMs;
  }

  now(): number {
    return this.at(performance.now());
  }
}
