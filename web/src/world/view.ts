// The client's copy of what the server holds for its view. It touches no page and no socket: messages are handed in.
import type { Library } from "../model/library";
import { type Chunk, type Components, type Entity, type EntityChange, type Motion, moved } from "../protocol/entities";
import type { ServerMessages } from "../protocol/messages";
import { Claims } from "./claims";
import { Clock } from "./clock";
import { Ground } from "./ground";
import { Patch } from "./patch";
import { Thing } from "./thing";

const REFETCH_MS = 3000;

/** Is told of each thing that comes, goes, or changes in more than its course. */
export interface Observer {
  settled(thing: Thing): void;
  removed(thing: Thing): void;
}

export class View {
  readonly things = new Map<string, Thing>();
  readonly ground = new Ground();
  readonly claims = new Claims();
  readonly clock = new Clock();
  radiusChunks = 4;

  private readonly watchers = new Map<string, Set<() => void>>();
  private readonly observers: Observer[] = [];

  constructor(readonly library: Library) {}

  observe(observer: Observer): void {
    this.observers.push(observer);
  }

  /** Calls back whenever an entity comes, changes or goes, until the function that it returns is called. */
  watch(id: string, changed: () => void): () => void {
    const watchers = this.watchers.get(id) ?? new Set();
    this.watchers.set(id, watchers.add(changed));
    return () => void (watchers.delete(changed) && watchers.size === 0 && this.watchers.delete(id));
  }

  /** The root of the composite that an entity is part of, or else its own thing, if that is in view. */
  rootOf({ Id, Components: has }: Entity): Thing | undefined {
    return this.things.get(has.group?.Root ?? Id);
  }

  /** The things whose chunks come within some distance of a place. */
  *around(x: number, z: number, meters: number): Generator<Thing> {
    const [low, high] = [this.ground.chunkAt(x - meters, z - meters), this.ground.chunkAt(x + meters, z + meters)];
    for (let column = low.X; column <= high.X; column++) {
      for (let row = low.Z; row <= high.Z; row++) yield* this.ground.patch(column, row)?.things ?? [];
    }
  }

  begin({ World, Ticks = 0 }: ServerMessages["world_bootstrap"], nowMs: number): void {
    for (const { chunk } of [...this.ground.patches.values()]) this.unload(chunk);
    this.claims.clear();
    this.library.forgetAll();
    this.ground.chunkMeters = World.ChunkSizeMeters;
    this.radiusChunks = World.ViewRadiusChunks;
    this.clock.set(Ticks, World.Speed ?? 0, nowMs);
  }

  load({ Chunk, Terrain, Claim, Entities = [] }: ServerMessages["chunk_snapshot"]): void {
    this.unload(Chunk);
    this.ground.add(new Patch(Chunk, Terrain.Heights, Terrain.Biomes));
    this.claims.settle(Chunk, Claim);
    for (const entity of Entities) this.put(entity, Chunk);
  }

  /** A patch never changes, so that what is worked out from one can be kept. Another takes its place and its things. */
  reshape({ Chunk, Heights }: ServerMessages["terrain_update"]): void {
    const old = this.ground.patch(Chunk.X, Chunk.Z);
    if (!old) return;
    const patch = new Patch(Chunk, Heights, old.biomes);
    this.ground.add(patch);
    for (const thing of old.things) this.file(thing, patch);
  }

  unload(chunk: Chunk): void {
    const patch = this.ground.patch(chunk.X, chunk.Z);
    if (!patch) return;
    for (const thing of patch.things) this.remove(thing.entity.Id);
    this.ground.remove(patch);
  }

  update({ Ticks = 0, Entities = [], Removed = [] }: ServerMessages["world_update"], nowMs: number): void {
    this.clock.correct(Ticks, nowMs);
    for (const entity of Entities) {
      if (entity.Type === undefined) this.change(entity);
      else this.put(entity, entity.Chunk);
    }
    for (const id of Removed) this.remove(id);
  }

  move(motions: Motion[]): void {
    for (const motion of motions) {
      const thing = this.things.get(motion.Id);
      if (!thing) continue;
      thing.entity = { ...thing.entity, Components: moved(thing.entity.Components, motion) };
      thing.walk.follow(thing.entity.Components);
      this.notify(motion.Id);
    }
  }

  private put(entity: Entity, chunk: Chunk): void {
    const patch = this.ground.patch(chunk.X, chunk.Z);
    if (!patch) return;
    const known = this.things.get(entity.Id);
    const thing = known ?? new Thing(entity, patch);
    this.things.set(entity.Id, thing);
    this.file(thing, patch);
    thing.entity = entity;
    known?.walk.follow(entity.Components);
    if (entity.BlueprintId) {
      this.settle(thing);
      void this.fetchLooks(thing, entity.BlueprintId);
    } else {
      this.settle(thing, this.library.natural(entity.Components.visual?.Key ?? ""));
    }
  }

  private async fetchLooks(thing: Thing, designId: string): Promise<void> {
    const model = await this.library.model(designId);
    if (this.things.get(thing.entity.Id) !== thing || thing.entity.BlueprintId !== designId) return;
    if (model) this.settle(thing, model);
    else setTimeout(() => this.fetchLooks(thing, designId), REFETCH_MS);
  }

  private change({ Id, Chunk, Components: changed }: EntityChange): void {
    const thing = this.things.get(Id);
    if (!thing) return;
    if (Chunk) this.file(thing, this.ground.patch(Chunk.X, Chunk.Z) ?? thing.patch);
    if (!changed) return;
    const merged = Object.entries({ ...thing.entity.Components, ...changed }).filter(([, component]) => component !== null);
    const has: Components = Object.fromEntries(merged);
    thing.entity = { ...thing.entity, Components: has };
    if ("transform" in changed || "movement" in changed || "physics" in changed) thing.walk.follow(has);
    this.settle(thing);
  }

  private file(thing: Thing, patch: Patch): void {
    thing.patch.things.delete(thing);
    thing.patch = patch;
    patch.things.add(thing);
  }

  private settle(thing: Thing, model = thing.rig?.model): void {
    thing.dress(model, this.clock.now());
    this.ground.lay(thing);
    for (const observer of this.observers) observer.settled(thing);
    this.notify(thing.entity.Id);
  }

  private remove(id: string): void {
    const thing = this.things.get(id);
    if (!thing) return;
    thing.patch.things.delete(thing);
    this.things.delete(id);
    this.ground.lift(thing);
    for (const observer of this.observers) observer.removed(thing);
    this.notify(id);
  }

  private notify(id: string): void {
    for (const changed of this.watchers.get(id) ?? []) changed();
  }
}
