// Turns one connection's binary frames into the messages that they stand for.
import type { Claim } from "../protocol/actions";
import { type Entity, type EntityChange, type Motion, moved, type Vec3 } from "../protocol/entities";
import type { ChatLine, ServerMessage, WorldFacts } from "../protocol/messages";
import { readMotion, readTransform } from "./motion";
import { Field, malformed, Reader } from "./reader";
import { type Page, Slots } from "./slots";
import { readBiomes, readHeights } from "./terrain";
import { identified, isObject, parse, stringOf, Templates } from "./texts";

type Update = Required<Extract<ServerMessage, { type: "world_update" }>>;

export class Decoder {
  private readonly slots: Slots;
  private readonly templates = new Templates();
  private readonly chunkMillimeters: number;
  private messages: ServerMessage[] = [];
  private ticks = 0;
  private idSum = 0;

  constructor({ ChunkSizeMeters, ViewRadiusChunks }: Pick<WorldFacts, "ChunkSizeMeters" | "ViewRadiusChunks">) {
    this.slots = new Slots(ViewRadiusChunks);
    this.chunkMillimeters = 1000 * ChunkSizeMeters;
  }

  /** The last message is always a `world_update`. It throws on a malformed frame, and is of no more use after that. */
  decode(frame: Uint8Array): ServerMessage[] {
    const reader = new Reader(frame);
    this.messages = [];
    this.ticks = reader.leb128();
    while (reader.nextSection()) {
      this.idSum = 0;
      this.templates.beginSection();
      this.section(reader);
    }
    this.update().Removed = this.slots.takeRemoved();
    return this.messages;
  }

  private section(reader: Reader): void {
    const kind = reader.bits(4);
    if (kind === 1) this.templates.keep(reader);
    else if (kind === 2) this.land(reader);
    else if (kind === 3) this.unload(this.slots.readHandle(reader));
    else if (kind === 4) this.page(reader, this.slots.readHandle(reader));
    else if (kind === 5) this.legs(reader, this.slots.readHandle(reader));
    else if (kind === 6) this.cross(reader, this.slots.readHandle(reader));
    else if (kind === 7) this.records(reader);
    else if (kind === 8) this.chat(reader);
    else malformed("a section is of no known kind");
  }

  private land(reader: Reader): void {
    const Chunk = { X: reader.signed(Field.count), Z: reader.signed(Field.count) };
    const base = reader.signed(Field.count);
    const origin = { X: (Chunk.X + 0.5) * this.chunkMillimeters, Y: base, Z: (Chunk.Z + 0.5) * this.chunkMillimeters };
    const Terrain = { Heights: readHeights(reader, base), Biomes: readBiomes(reader) };
    const claim = reader.text();
    const Claim = claim.length > 0 ? identified<Claim>(parse(stringOf(claim))) : undefined;
    const Entities: Entity[] = [];
    while (reader.number(Field.gap) > 0) Entities.push(this.entity(reader, origin));
    this.slots.open(Chunk, origin);
    this.messages.push({ type: "chunk_snapshot", Chunk, Ticks: this.ticks, Terrain, Claim, Entities });
  }

  private unload(page: Page): void {
    const removed = this.slots.takeRemoved();
    if (removed.length > 0) this.update().Removed = removed;
    this.slots.close(page);
    this.messages.push({ type: "chunk_unload", Chunk: page.chunk });
  }

  private page(reader: Reader, page: Page): void {
    for (let slot = reader.slotAfter(-1); slot >= 0; slot = reader.slotAfter(slot)) {
      const holds = reader.bits(2);
      if (holds === 0) this.slots.empty(page, slot);
      else if (holds === 1) this.motion(reader, page, slot);
      else if (holds === 2) {
        const entity = Object.assign(this.entity(reader, page.origin), { Chunk: page.chunk });
        this.slots.put(page, slot, entity.Id);
        this.update().Entities.push(entity);
      } else malformed("a slot holds no known kind of thing");
    }
  }

  private legs(reader: Reader, page: Page): void {
    for (let slot = reader.slotAfter(-1); slot >= 0; slot = reader.slotAfter(slot)) this.motion(reader, page, slot);
  }

  private cross(reader: Reader, from: Page): void {
    const to = this.slots.pageOf({ X: from.chunk.X + reader.signed(Field.step), Z: from.chunk.Z + reader.signed(Field.step) });
    const Id = this.slots.idIn(from, reader.number(Field.slot));
    const slot = reader.number(Field.slot);
    this.slots.put(to, slot, Id);
    this.update().Entities.push({ Id, Chunk: to.chunk });
    if (reader.flag()) this.motion(reader, to, slot);
  }

  private records(reader: Reader): void {
    const records = parse(`[${stringOf(reader.bytes(reader.number(Field.count)))}]`) as unknown[];
    for (const record of records) this.update().Entities.push(identified<EntityChange>(record));
  }

  private chat(reader: Reader): void {
    const line = identified<ChatLine>(parse(this.templates.readEdited(reader)));
    this.messages.push({ ...line, type: "chat", Ticks: this.ticks - reader.signed(Field.age), Text: stringOf(reader.text()) });
  }

  private entity(reader: Reader, origin: Vec3): Entity {
    this.idSum = (this.idSum + reader.signed(Field.id)) >>> 0;
    const placed = reader.bits(2);
    if (placed === 3) malformed("an entity is placed in no known way");
    const transform = placed === 1 ? readTransform(reader, origin) : undefined;
    const motion = placed === 2 ? readMotion(reader, this.templates, "", origin, this.ticks) : undefined;
    const entity = identified<Entity>(parse(this.templates.readEdited(reader)));
    if (!isObject(entity.Components as unknown)) malformed("an entity has no components");
    entity.Id = this.idSum.toString(16).padStart(8, "0") + entity.Id.slice(8);
    if (transform) entity.Components.transform = transform;
    if (motion) entity.Components = moved(entity.Components, motion);
    return entity;
  }

  private motion(reader: Reader, page: Page, slot: number): void {
    const motion: Motion = readMotion(reader, this.templates, this.slots.idIn(page, slot), page.origin, this.ticks);
    const last = this.messages.at(-1);
    if (last?.type === "moves") last.Moves.push(motion);
    else this.messages.push({ type: "moves", Moves: [motion] });
  }

  /** The update that is the last message so far, begun if need be. */
  private update(): Update {
    if (this.messages.at(-1)?.type !== "world_update")
      this.messages.push({ type: "world_update", Ticks: this.ticks, Entities: [], Removed: [] });
    return this.messages.at(-1) as Update;
  }
}
