// Which chunk each handle stands for, and which entity each slot.
import type { Chunk, Vec3 } from "../protocol/entities";
import { digitsOf, malformed, type Reader } from "./reader";

export interface Page {
  chunk: Chunk;
  /** In millimetres. */
  origin: Vec3;
  ids: Map<number, string>;
}

export class Slots {
  private readonly side: number;
  private readonly pages = new Map<number, Page>();
  private readonly places = new Map<string, { page: Page; slot: number }>();
  /** The entities that have lost a slot, and been given no other. */
  private readonly loose = new Set<string>();

  constructor(radiusChunks: number) {
    this.side = 2 * radiusChunks + 1;
  }

  /** A chunk's land replaces all that the chunk held. */
  open(chunk: Chunk, origin: Vec3): void {
    if (this.pages.has(this.handleOf(chunk))) this.close(this.pageOf(chunk));
    this.pages.set(this.handleOf(chunk), { chunk, origin, ids: new Map() });
  }

  close(page: Page): void {
    for (const id of page.ids.values()) this.places.delete(id);
    this.pages.delete(this.handleOf(page.chunk));
  }

  readHandle(reader: Reader): Page {
    return this.pages.get(reader.bits(digitsOf(this.side ** 2 - 1))) ?? malformed("a chunk is not in view");
  }

  pageOf(chunk: Chunk): Page {
    const page = this.pages.get(this.handleOf(chunk));
    return page?.chunk.X === chunk.X && page.chunk.Z === chunk.Z ? page : malformed("a chunk is not in view");
  }

  idIn(page: Page, slot: number): string {
    return page.ids.get(slot) ?? malformed("a slot is empty");
  }

  put(page: Page, slot: number, id: string): void {
    const old = this.places.get(id);
    old?.page.ids.delete(old.slot);
    this.empty(page, slot);
    this.loose.delete(id);
    page.ids.set(slot, id);
    this.places.set(id, { page, slot });
  }

  empty(page: Page, slot: number): void {
    const id = page.ids.get(slot);
    if (id === undefined) return;
    page.ids.delete(slot);
    this.places.delete(id);
    this.loose.add(id);
  }

  takeRemoved(): string[] {
    const removed = [...this.loose];
    this.loose.clear();
    return removed;
  }

  private handleOf({ X, Z }: Chunk): number {
    const { side } = this;
    return (((Z % side) + side) % side) * side + (((X % side) + side) % side);
  }
}
