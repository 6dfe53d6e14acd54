// Built things that the player has picked, to be saved as one design that includes them all.
import { type Design, type Include, MAX_INCLUDES, type Part, vec } from "../protocol/designs";
import { isBody } from "../protocol/entities";
import type { Ground } from "../world/ground";
import type { Thing } from "../world/thing";
import type { View } from "../world/view";
import { Selection } from "./command/selection";
import type { Notices } from "./notices";
import { RAISED_METERS, snapped } from "./placing";

/** Every design has a part of its own, and this is the least in the way. */
const MARKER: Part = {
  Id: "marker",
  Shape: "Cylinder",
  Material: "Stone",
  Position: vec(0, 0.02, 0),
  Rotation: vec(),
  Scale: vec(0.3, 0.04, 0.3),
};

const rounded = (figure: number) => Number(figure.toFixed(3));

const placeOf = ({ entity, moves, walk }: Thing) =>
  (!moves && entity.Components.transform?.Position) || vec(walk.x, walk.y, walk.z);

/** It is on the placing grid, so that what was built on the grid is on it again. */
const middleOf = (figures: number[]) => snapped((Math.min(...figures) + Math.max(...figures)) / 2);

/** The server stands each include on its own ground, so a height is the one above that. */
function includesOf(things: Thing[], ground: Ground): Include[] {
  const places = things.map(placeOf);
  const origin = { X: middleOf(places.map(({ X }) => X)), Z: middleOf(places.map(({ Z }) => Z)) };
  return things.map((thing) => {
    const { X, Y, Z } = placeOf(thing);
    const height = Y - ground.heightAt(X, Z);
    return {
      BlueprintId: thing.entity.BlueprintId ?? "",
      Offset: vec(rounded(X - origin.X), Math.abs(height) > RAISED_METERS ? rounded(height) : 0, rounded(Z - origin.Z)),
      Rotation: vec(0, thing.entity.Components.transform?.Yaw ?? 0),
    };
  });
}

export const isBuilt = ({ entity }: Pick<Thing, "entity">): boolean => Boolean(entity.BlueprintId) && !isBody(entity);

export class Arrangement {
  /** A composite is picked as one, by its root. */
  readonly picked: Selection;

  constructor(
    private readonly view: View,
    private readonly notices: Notices,
  ) {
    this.picked = new Selection(view, isBuilt);
  }

  /** The roots of those among some things that could be picked, each once. */
  rootsOf(things: Thing[]): Thing[] {
    return [...new Set(things.filter(isBuilt).flatMap(({ entity }) => this.view.rootOf(entity) ?? []))];
  }

  /** The picked things, with all their pieces. */
  pieces(): Set<Thing> {
    const roots = new Set([...this.picked.things].map(({ entity }) => entity.Id));
    return new Set([...this.view.things.values()].filter(({ entity }) => roots.has(entity.Components.group?.Root ?? entity.Id)));
  }

  toggle(thing: Thing): void {
    const [root] = this.rootsOf([thing]);
    if (!isBuilt(thing)) this.notices.refuse("Only built things can be in a design. Pick another.");
    else if (!root) this.notices.refuse("That is part of something whose middle is out of sight. Walk nearer to that.");
    else if (this.picked.things.has(root)) this.picked.drop(root);
    else this.add([root]);
  }

  add(things: Thing[]): void {
    const fresh = this.rootsOf(things).filter((root) => !this.picked.things.has(root));
    const room = Math.max(0, MAX_INCLUDES - this.picked.things.size);
    this.picked.add(fresh.slice(0, room));
    if (fresh.length > room) this.notices.refuse(`One design can include ${MAX_INCLUDES} things. Save the rest as another.`);
  }

  design(Name: string): Design {
    return { Name, EntityType: "building", Parts: [MARKER], Includes: includesOf([...this.picked.things], this.view.ground) };
  }
}
