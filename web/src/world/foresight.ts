// Where the player's own body will be once the server has heard what it was told, so that it sets off and stops at once.
// The body is drawn ahead of the clock by as long as its last order took, and unanswered orders are played on from there.
import { type Components, TICKS_PER_SECOND } from "../protocol/entities";
import { Leg } from "./leg";
import type { Guess } from "./walk";

/** The body goes no further ahead of the server's word than this. */
export const HORIZON_TICKS = 20;
/** It is drawn this much short of the best guess, so that an error is made up by going on and not by going back. */
const SHY_TICKS = 1;
/** An order that was carried out this long ago will bring no leg. */
const PATIENCE_TICKS = 10;
/** With no key held, the body gives up its lead by walking this share slower: a route's next corner is not known early. */
const YIELD = 0.2;
const LEGS_KEPT = 32;

/** A walk towards a place, of which the first `meters` are known to be clear. */
export interface Way {
  x: number;
  z: number;
  meters: number;
  /** Whether a key is held for it, and so a stop will follow. */
  held: boolean;
}

export interface Order {
  readonly givenAt: number;
  /** With none, it is to stop. */
  readonly way: Way | undefined;
  doneAt?: number;
}

export class Foresight {
  private legs: Leg[] = [];
  private orders: Order[] = [];
  private leadTicks = 0;
  private held = false;
  private awaitsRoute = false;
  private guessedAt = 0;

  /** Takes the server's word on the body. What it did not do on foot, no order foretold. */
  hear(has: Components, ticks: number): void {
    const [leg, last] = [new Leg(has), this.legs.at(-1)];
    if (last && leg.onFoot && leg.couldFollow(last, ticks)) this.legs = [...this.legs.slice(1 - LEGS_KEPT), leg];
    else {
      this.legs = [leg];
      this.forget();
    }
    this.awaitsRoute = Boolean(has.movement?.Goal && !has.movement.Target);
  }

  forget(): void {
    [this.orders, this.leadTicks] = [[], 0];
  }

  give(way: Way | undefined, ticks: number): Order {
    const order = { givenAt: ticks, way };
    this.held = way?.held ?? false;
    if (this.legs.at(-1)?.onFoot) this.orders.push(order);
    return order;
  }

  /** Takes the moment at which an order was carried out, or none if it was refused or lost. */
  answer(order: Order, doneAt: number | undefined): void {
    order.doneAt = doneAt;
    if (doneAt === undefined) this.orders = this.orders.filter((other) => other !== order);
  }

  /** Returns nothing once the server's word is all that there is to go by. */
  guess(ticks: number): Guess | undefined {
    this.retire(ticks);
    const [first] = this.orders;
    const yielded = first || this.held ? 0 : YIELD;
    this.leadTicks = Math.max(this.leadTicks - yielded * Math.max(ticks - this.guessedAt, 0), 0);
    this.guessedAt = ticks;
    let at = (first?.givenAt ?? ticks) + this.leadTicks;
    let leg = this.legs.findLast(({ since }) => since <= at) ?? this.legs[0];
    if (!leg || (!first && this.leadTicks === 0)) return undefined;
    for (const [i, order] of this.orders.entries()) {
      leg = legOf(order, leg, at, (first?.givenAt ?? 0) + HORIZON_TICKS);
      at = this.orders[i + 1]?.givenAt ?? ticks;
    }
    return { leg, ticks: at, rate: 1 - yielded };
  }

  /** An order's answer and its leg come in either order, and it is played until both have. */
  private retire(ticks: number): void {
    const heardTo = this.awaitsRoute ? -Infinity : (this.legs.at(-1)?.since ?? -Infinity);
    for (let [order] = this.orders; order?.doneAt !== undefined; [order] = this.orders) {
      if (order.doneAt > Math.max(heardTo, ticks - PATIENCE_TICKS)) return;
      this.leadTicks = Math.min(Math.max(order.doneAt - order.givenAt - SHY_TICKS, 0), HORIZON_TICKS);
      this.orders.shift();
    }
  }
}

/** The leg that an order should bring, from where the one before is at some moment. It ends by `until`. */
function legOf({ givenAt, way }: Order, before: Leg, at: number, until: number): Leg {
  const along = before.alongAt(at);
  const Position = { X: before.x + before.dx * along, Y: before.y + before.dy * along, Z: before.z + before.dz * along };
  const yaw = way ? Math.atan2(way.x - Position.X, way.z - Position.Z) : before.yaw;
  const wanted = way ? Math.min(way.meters, Math.hypot(way.x - Position.X, way.z - Position.Z)) : 0;
  const meters = Math.min(wanted, Math.max(until - givenAt, 0) * before.metersPerTick);
  const Target = { X: Position.X + Math.sin(yaw) * meters, Y: Position.Y, Z: Position.Z + Math.cos(yaw) * meters };
  return new Leg({
    transform: { Position, Yaw: (yaw * 180) / Math.PI },
    movement: { SpeedMetersPerSecond: before.metersPerTick * TICKS_PER_SECOND, Since: givenAt, Target },
  });
}
