// One chunk of the view: its ground, and the things that stand in it.
import type { Chunk } from "../protocol/entities";
import type { Thing } from "./thing";

/** Squares along a chunk's side. It has one more point than that. */
export const SQUARES = 16;
export const POINTS = SQUARES + 1;

export class Patch {
  readonly things = new Set<Thing>();
  readonly heights: Float32Array;
  readonly lowest: number;
  readonly highest: number;

  constructor(
    readonly chunk: Chunk,
    heights: readonly number[],
    readonly biomes: readonly number[],
  ) {
    this.heights = Float32Array.from(heights);
    this.lowest = Math.min(...heights);
    this.highest = Math.max(...heights);
  }

  /** The height `u` squares along X and `v` along Z. Each square is split from its low corner to its high one. */
  heightAt(u: number, v: number): number {
    const i = Math.min(Math.floor(u), SQUARES - 1);
    const j = Math.min(Math.floor(v), SQUARES - 1);
    const du = u - i;
    const dv = v - j;
    const at = j * POINTS + i;
    const near = this.heights[at] ?? 0;
    const side = this.heights[du < dv ? at + POINTS : at + 1] ?? 0;
    const far = this.heights[at + POINTS + 1] ?? 0;
    return near + (side - near) * Math.max(du, dv) + (far - side) * Math.min(du, dv);
  }
}
