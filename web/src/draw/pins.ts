// Pins over the places that walkers are sent to. Those of a routine are numbered. They are elements of the page.
import { Vector3 } from "three";
import type { Place } from "../protocol/entities";
import type { Ground } from "../world/ground";
import { element, standOver } from "./labels";
import { heightOf, NO_PLAN, type Plan } from "./plan";
import type { Scenery } from "./scenery";

export class Pins {
  private readonly layer = element("pins");
  private shown: { place: Place; pin: HTMLElement }[] = [];
  private plan = NO_PLAN;

  constructor(
    parent: HTMLElement,
    private readonly ground: Ground,
    private readonly scenery: Scenery,
  ) {
    parent.append(this.layer);
  }

  update(): void {
    const { plan } = this.scenery;
    if (plan.targets !== this.plan.targets || plan.routine !== this.plan.routine) this.make(plan);
    const point = new Vector3();
    for (const { place, pin } of this.shown)
      standOver(pin, point.set(place.X, heightOf(place, this.ground), place.Z), this.scenery);
  }

  private make(plan: Plan): void {
    const places = plan.routine?.Places ?? [];
    this.plan = plan;
    this.shown = [
      ...plan.targets.map((place) => ({ place, pin: element("pin target") })),
      ...places.map((place, i) => ({ place, pin: element("pin", String(i + 1)) })),
    ];
    this.layer.replaceChildren(...this.shown.map(({ pin }) => pin));
  }
}
