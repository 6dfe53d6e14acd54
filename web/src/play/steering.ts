// Getting about. A player's body is sent walking; a watcher has none, and their view glides instead.
import { Vector3 } from "three";
import { type Entity, type Movement, nameOf, REACH_METERS, type Stack } from "../protocol/entities";
import { chunkKey } from "../world/claims";
import type { Thing } from "../world/thing";
import type { View } from "../world/view";
import { whyBlocked } from "./blocked";
import { jumpTowards } from "./escape";
import type { Notices } from "./notices";
import { Orders } from "./orders";
import type { Session } from "./session";

/** A held key sends the body this far ahead, and again before it gets there. A page that dies leaves it no further. */
const AHEAD_METERS = 12;
const RENEW_MS = 700;
const LEAST_BETWEEN_MS = 100;
const GLIDE_MS = 250;
/** The server finds a way round only within this distance. */
const ROUTE_METERS = 256;

/** The server may tell one motion more than once, and this is the same each time. */
const gistOf = ({ Since = 0, Target, Goal, Blocked }: Movement = {}) =>
  [Since, Boolean(Target || Goal), Blocked?.Reason, Blocked?.Entity].join();

export class Steering {
  /** The place that is watched: the body's feet, if there is one. */
  readonly focus = new Vector3();
  /** Where a click sent the body, until it stops. */
  goal?: Vector3;

  private readonly orders: Orders;
  private readonly glideTo = new Vector3();
  private viewedChunk?: string;
  private heading?: Vector3;
  /** Where the body was last sent, by a click or by a key. */
  private aim?: Vector3;
  private sentAtMs = 0;
  private unwatch?: () => void;
  private errand?: { thing: Thing; goal: Vector3; ended(arrived: boolean): void };

  constructor(
    private readonly session: Session,
    private readonly view: View,
    private readonly notices: Notices,
  ) {
    this.orders = new Orders(session, view);
    session.connection.on("world_bootstrap", ({ Player }) => {
      this.viewedChunk = this.goal = undefined;
      this.unwatch?.();
      if (Player) this.unwatch = this.watchBody(Player.Body);
    });
  }

  get body(): Thing | undefined {
    return this.orders.body;
  }

  /** Puts a watcher's view somewhere at once. */
  lookAt(x: number, z: number): void {
    this.glideTo.copy(this.focus.set(x, 0, z));
  }

  async goTo(point: Vector3): Promise<void> {
    if (!this.session.player.peek()) return void this.glideTo.copy(point);
    this.goal = this.aim = point;
    const Target = this.view.ground.placeAt(point);
    const Route = point.distanceTo(this.focus) < ROUTE_METERS;
    const sent = await this.orders.walk({ action: "move_entity", Target, Route }, point, false);
    if (!sent && this.goal === point) this.goal = undefined;
  }

  /** Walks up to a thing. It resolves with true where that walk ends, and with false if the player goes elsewhere. */
  approach(thing: Thing): Promise<boolean> {
    this.errand?.ended(false);
    const goal = thing.nearestTo(this.focus);
    void this.goTo(goal);
    return new Promise((ended) => {
      this.errand = { thing, goal, ended };
    });
  }

  /** Walks in a direction, or with none stops walking so. A watcher glides `glideMeters` ahead. */
  head(heading: Vector3 | undefined, glideMeters: number, nowMs: number): void {
    const before = this.heading;
    if (!this.body) {
      if (heading) this.glideTo.copy(this.focus).addScaledVector(heading, glideMeters);
    } else if (!heading) {
      this.heading = undefined;
      if (before) this.orders.stop();
    } else {
      const turned = !before || heading.angleTo(before) > 0.04;
      if (before && nowMs - this.sentAtMs <= (turned ? LEAST_BETWEEN_MS : RENEW_MS)) return;
      this.aim = this.focus.clone().addScaledVector(heading, AHEAD_METERS);
      const action = { action: "move_entity", Target: { X: this.aim.x, Z: this.aim.z } } as const;
      [this.heading, this.sentAtMs, this.goal] = [heading, nowMs, undefined];
      // Going on the same way changes nothing that could be shown early.
      void (turned ? this.orders.walk(action, this.aim, true) : this.session.act(action));
    }
  }

  advance(ticks: number, nowMs: number, elapsedMs: number): void {
    const { ground } = this.view;
    const walk = this.body?.walk;
    if (walk) {
      this.orders.advance(ticks, nowMs);
      this.glideTo.copy(this.focus.copy(walk));
      this.followErrand();
    } else if (!this.session.player.peek()) {
      const edge = this.session.world.peek()?.RadiusMeters ?? Infinity;
      this.glideTo.clampScalar(-edge, edge).setY(Math.max(ground.heightAt(this.focus.x, this.focus.z) || this.focus.y, 0));
      this.focus.lerp(this.glideTo, 1 - Math.exp(-elapsedMs / GLIDE_MS));
      const chunk = chunkKey(ground.chunkAt(this.focus.x, this.focus.z));
      if (chunk !== this.viewedChunk)
        this.session.connection.send({ type: "set_view", Center: { X: this.focus.x, Z: this.focus.z } });
      this.viewedChunk = chunk;
    }
  }

  private followErrand(): void {
    if (!this.errand) return;
    const { thing, goal, ended } = this.errand;
    const diverted = this.heading !== undefined || (this.goal ?? goal) !== goal;
    if (!diverted && this.goal) {
      if (thing.metersFrom(this.focus) > REACH_METERS / 4) return;
      this.goal = undefined;
      this.orders.stop();
    }
    this.errand = undefined;
    ended(!diverted);
  }

  /** Tells the player what stopped their body, and what it has gained or lost. */
  private watchBody(id: string): () => void {
    let before = this.view.things.get(id)?.entity.Components;
    return this.view.watch(id, () => {
      const now = this.view.things.get(id)?.entity.Components;
      if (!now) return;
      // A body that has a goal and no target is waiting for its route.
      if (before && gistOf(now.movement) !== gistOf(before.movement) && !now.movement?.Target && !now.movement?.Goal)
        void this.stopped(now.movement?.Blocked);
      if (before?.inventory && now.inventory && now.inventory !== before.inventory)
        this.tellItems(before.inventory.Stacks, now.inventory.Stacks);
      before = now;
    });
  }

  private async stopped(blocked: Movement["Blocked"]): Promise<void> {
    const { aim, goal, errand } = this;
    this.goal = undefined;
    const met = blocked?.Entity ? await this.entityOf(blocked.Entity) : undefined;
    const owner = met?.Owner ?? "world";
    const byStranger = blocked?.Reason === "ClosedLand" || (owner !== "world" && owner !== this.session.player.peek()?.Owner);
    // Somebody who steers into their own wall is not shut in.
    const mayBeShutIn = blocked?.Reason !== "WorldEdge" && (goal || blocked?.Reason !== "Solid" || byStranger);
    if (blocked && (!met || met.Id !== errand?.thing.entity.Id)) {
      const jump = aim && {
        label: "Jump past it",
        run: () => jumpTowards(this.session, this.view, this.notices, this.focus, aim),
      };
      const text = met ? `${nameOf(met)} is in the way.` : whyBlocked(blocked.Reason);
      this.notices.tell(text, mayBeShutIn ? jump : undefined);
    }
  }

  /** A body can meet a thing before the view has it: the body's news is sent first. */
  private async entityOf(id: string): Promise<Entity | undefined> {
    return (
      this.view.things.get(id)?.entity ?? (await this.session.connection.ask({ action: "inspect_entity", Entity: id })).Entity
    );
  }

  private tellItems(before: Stack[] = [], now: Stack[] = []): void {
    const count = (stacks: Stack[], item: string) => stacks.find(({ Item }) => Item === item)?.Count ?? 0;
    const changes = [...new Set([...now, ...before].map(({ Item }) => Item))].flatMap((item) => {
      const gained = count(now, item) - count(before, item);
      return gained === 0 ? [] : [`${gained > 0 ? "+" : "−"}${Math.abs(gained)} ${item}`];
    });
    if (changes.length > 0) this.notices.tell(changes.join(", "));
  }
}
