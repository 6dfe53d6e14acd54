// The design that is being worked on in the studio, and the way back through its changes.
import { signal } from "@preact/signals";
import { type Design, type Part, vec } from "../protocol/designs";
import { stored } from "./stored";

const MAX_UNDO = 100;
/** Changes that come quicker than this, as in typing, are undone together. */
const PAUSE_MS = 700;

export const newPart = (Id: string): Part => ({
  Id,
  Shape: "Cube",
  Material: "Wood",
  Position: vec(0, 0.5, 0),
  Rotation: vec(),
  Scale: vec(1, 1, 1),
  Solid: true,
});

export const newDesign = (): Design => ({ Name: "My design", EntityType: "building", Parts: [newPart("part_1")] });

/** The first of `stem_1`, `stem_2` and so on that is not taken. */
export function freeName(stem: string, taken: string[]): string {
  let number = 1;
  while (taken.includes(`${stem}_${number}`)) number++;
  return `${stem}_${number}`;
}

export class Bench {
  /** It outlives the page, so that no work is lost. */
  readonly design = stored("draft", newDesign());
  readonly earlier = signal<readonly Design[]>([]);
  /** How often the design has been swapped for another, as against edited. */
  readonly leaps = signal(0);
  private changedAtMs = -Infinity;

  change(changes: Partial<Design>): void {
    if (performance.now() - this.changedAtMs > PAUSE_MS) this.keep();
    this.changedAtMs = performance.now();
    this.design.value = { ...this.design.peek(), ...changes };
  }

  replace(design: Design): void {
    this.keep();
    this.leap(design);
  }

  undo(): void {
    this.leap(this.earlier.peek().at(-1) ?? this.design.peek());
    this.earlier.value = this.earlier.peek().slice(0, -1);
  }

  private leap(design: Design): void {
    this.changedAtMs = -Infinity;
    this.design.value = design;
    this.leaps.value++;
  }

  private keep(): void {
    this.earlier.value = [...this.earlier.peek().slice(1 - MAX_UNDO), this.design.peek()];
  }
}
