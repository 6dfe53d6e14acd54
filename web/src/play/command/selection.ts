// Things that the player has chosen: walkers to command, or the makings of a design.
import { signal } from "@preact/signals";
import { isBody } from "../../protocol/entities";
import type { Thing } from "../../world/thing";
import type { View } from "../../world/view";

/** Whether a thing is one of a player's own walkers. */
export const isWalkerOf = ({ entity, moves }: Thing, owner?: string): boolean =>
  moves && !isBody(entity) && owner !== undefined && entity.Owner === owner;

export class Selection {
  /** Those of the chosen that are in view, which alone are marked, counted and given orders. */
  readonly things = new Set<Thing>();
  readonly size = signal(0);
  /** The view cannot tell what is demolished from what is out of sight, so an id is kept in case its thing comes back. */
  private readonly ids = new Set<string>();

  constructor(
    view: View,
    readonly accepts: (thing: Thing) => boolean,
  ) {
    view.observe({
      settled: (thing) => {
        if (!this.ids.has(thing.entity.Id)) return;
        if (this.accepts(thing)) this.add([thing]);
        else this.drop(thing);
      },
      removed: (thing) => {
        this.things.delete(thing);
        this.count();
      },
    });
  }

  add(things: Iterable<Thing>): void {
    for (const thing of things) {
      this.ids.add(thing.entity.Id);
      this.things.add(thing);
    }
    this.count();
  }

  drop(thing: Thing): void {
    this.ids.delete(thing.entity.Id);
    this.things.delete(thing);
    this.count();
  }

  clear(): void {
    this.ids.clear();
    this.things.clear();
    this.count();
  }

  private count(): void {
    this.size.value = this.things.size;
  }
}
