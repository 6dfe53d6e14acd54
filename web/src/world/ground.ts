// What can be stood on: the terrain in view, and the floors, stairs and decks built on it.
import { Box3, type Vector3 } from "three";
import { type Tread, treadsOf, WALKER_RADIUS_METERS } from "../model/treads";
import type { Chunk, Place } from "../protocol/entities";
import { type Patch, SQUARES } from "./patch";
import type { Thing } from "./thing";
import { STEP_METERS, type Surfaces } from "./walk";

const CELL_METERS = 4;

/** Packs two coordinates into a small integer. They wrap, at a distance wider than any view. */
const wrapped = (x: number, z: number) => ((x & 1023) << 10) | (z & 1023);

interface Floor {
  thing: Thing;
  treads: Tread[];
  /** Of the places from which a walker touches any of them, in the thing's frame. */
  bounds: Box3;
  cells: number[];
}

export class Ground implements Surfaces {
  chunkMeters = 32;
  readonly patches = new Map<number, Patch>();
  /** Counts the patches that have been added. */
  version = 0;
  /** The thing whose floor the last call of `surfaceAt` found, if it found one. */
  underfoot: Thing | undefined = undefined;

  private readonly floors = new Map<Thing, Floor>();
  private readonly cells = new Map<number, Floor[]>();

  add(patch: Patch): void {
    this.patches.set(wrapped(patch.chunk.X, patch.chunk.Z), patch);
    this.version++;
  }

  remove({ chunk }: Patch): void {
    this.patches.delete(wrapped(chunk.X, chunk.Z));
  }

  patch(x: number, z: number): Patch | undefined {
    const patch = this.patches.get(wrapped(x, z));
    return patch?.chunk.X === x && patch.chunk.Z === z ? patch : undefined;
  }

  chunkAt(x: number, z: number): Chunk {
    return { X: Math.floor(x / this.chunkMeters), Z: Math.floor(z / this.chunkMeters) };
  }

  middleOf(chunk: Chunk): { X: number; Z: number } {
    return { X: (chunk.X + 0.5) * this.chunkMeters, Z: (chunk.Z + 0.5) * this.chunkMeters };
  }

  /** The terrain's height, or NaN outside the view. */
  heightAt(x: number, z: number): number {
    const u = x / this.chunkMeters;
    const v = z / this.chunkMeters;
    const column = Math.floor(u);
    const row = Math.floor(v);
    return this.patch(column, row)?.heightAt((u - column) * SQUARES, (v - row) * SQUARES) ?? Number.NaN;
  }

  /** A point as a place to walk to. A height says which storey, or that it is the bridge and not the bank beneath. */
  placeAt({ x, y, z }: Vector3): Place {
    return { X: x, Y: y > this.heightAt(x, z) + STEP_METERS ? y : undefined, Z: z };
  }

  surfaceAt(x: number, z: number, ceiling: number): number {
    const terrain = this.heightAt(x, z);
    const floors = this.cells.get(wrapped(Math.floor(x / CELL_METERS), Math.floor(z / CELL_METERS)));
    let highest = terrain;
    this.underfoot = undefined;
    if (!floors) return highest;
    for (const { thing, treads, bounds } of floors) {
      const { sin, cos } = thing.walk;
      const dx = x - thing.walk.x;
      const dz = z - thing.walk.z;
      const ownX = dx * cos - dz * sin;
      const ownZ = dx * sin + dz * cos;
      if (ownX < bounds.min.x || ownX > bounds.max.x || ownZ < bounds.min.z || ownZ > bounds.max.z) continue;
      for (const tread of treads) {
        const y = tread.heightAt(ownX, ownZ) + (tread.draped ? terrain : thing.walk.y);
        if (y > highest && y <= ceiling) {
          highest = y;
          this.underfoot = thing;
        }
      }
    }
    return highest;
  }

  /** Files a thing's floors where they now are. Things that move carry nobody. */
  lay(thing: Thing): void {
    this.lift(thing);
    const treads = thing.rig && !thing.moves ? treadsOf(thing.rig) : [];
    if (!thing.rig || treads.length === 0) return;
    const { x, z } = thing.walk;
    const reach = treads.reduce((most, tread) => Math.max(most, tread.reach), 0) + WALKER_RADIUS_METERS;
    const bounds = new Box3().setFromPoints(treads.flatMap(({ min, max }) => [min, max]));
    const floor: Floor = { thing, treads, bounds, cells: [] };
    for (let column = Math.floor((x - reach) / CELL_METERS); column * CELL_METERS <= x + reach; column++) {
      for (let row = Math.floor((z - reach) / CELL_METERS); row * CELL_METERS <= z + reach; row++) {
        const key = wrapped(column, row);
        floor.cells.push(key);
        this.cells.set(key, [...(this.cells.get(key) ?? []), floor]);
      }
    }
    this.floors.set(thing, floor);
  }

  lift(thing: Thing): void {
    const floor = this.floors.get(thing);
    for (const key of floor?.cells ?? []) {
      const rest = this.cells.get(key)?.filter((other) => other !== floor) ?? [];
      if (rest.length > 0) this.cells.set(key, rest);
      else this.cells.delete(key);
    }
    this.floors.delete(thing);
  }
}
