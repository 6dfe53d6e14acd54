// The walkers that the player has chosen to command.
import { signal } from "@preact/signals";
import { isBody } from "../../protocol/entities";
import type { Thing } from "../../world/thing";
import type { View } from "../../world/view";

export class Selection {
  /** Those of the chosen that are in view, which alone are marked, counted and given orders. */
  readonly things = new Set<Thing>();
  readonly size = signal(0);
  /** The view cannot tell what is demolished from what is out of sight, so an id is kept in case its thing comes back. */
  private readonly ids = new Set<string>();

  constructor(
    view: View,
    private readonly owner: () => string | undefined,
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

  /** Whether a thing is one of the player's own walkers. */
  readonly accepts = ({ entity, moves }: Thing): boolean =>
    moves && !isBody(entity) && entity.Owner !== undefined && entity.Owner === this.owner();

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
