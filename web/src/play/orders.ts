// Sends the player's body walking, and shows it going before the server has answered.
import type { Vector3 } from "three";
import type { Action } from "../protocol/actions";
import { clearMeters } from "../world/clearance";
import { Foresight, HORIZON_TICKS, type Way } from "../world/foresight";
import type { Thing } from "../world/thing";
import type { View } from "../world/view";
import type { Session } from "./session";

export class Orders {
  private foresight = new Foresight();
  private unwatch?: () => void;

  constructor(
    private readonly session: Session,
    private readonly view: View,
  ) {
    session.connection.on("world_bootstrap", ({ Player }) => {
      this.foresight = new Foresight();
      this.unwatch?.();
      if (Player) this.unwatch = view.watch(Player.Body, () => this.hear());
    });
  }

  get body(): Thing | undefined {
    return this.view.things.get(this.session.player.peek()?.Body ?? "");
  }

  /** Resolves with whether the server took the order. `held` says that it is for as long as a key is. */
  walk(action: Action, to: Vector3, held: boolean): Promise<boolean> {
    const { body } = this;
    const meters = body ? clearMeters(this.view, body, to, HORIZON_TICKS * body.walk.latest.metersPerTick) : 0;
    return this.give(action, { x: to.x, z: to.z, meters, held });
  }

  stop(): void {
    void this.give({ action: "stop_entity" });
  }

  /** Moves the body on to where it is to be drawn. In a faster world a guess would be many metres out. */
  advance(ticks: number, nowMs: number): void {
    if (this.view.clock.speed !== 1) this.foresight.forget();
    this.body?.walk.advance(ticks, nowMs, this.view.ground, this.foresight.guess(ticks));
  }

  private async give(action: Action, way?: Way): Promise<boolean> {
    const { foresight } = this;
    const order = foresight.give(way, this.view.clock.now());
    const result = await this.session.act(action);
    foresight.answer(order, result && (result.Ticks ?? 0));
    return result !== undefined;
  }

  private hear(): void {
    if (this.body) this.foresight.hear(this.body.entity.Components, this.view.clock.now());
  }
}
