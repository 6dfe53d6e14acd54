// The claims that the client has been told of.
import { signal } from "@preact/signals";
import type { Claim } from "../protocol/actions";
import type { Chunk } from "../protocol/entities";

export const chunkKey = ({ X, Z }: Chunk): string => `${X},${Z}`;

export class Claims {
  /** Replaced whenever one changes. */
  readonly all = signal<readonly Claim[]>([]);
  private readonly byChunk = new Map<string, Claim>();

  on(chunk: Chunk): Claim | undefined {
    return this.byChunk.get(chunkKey(chunk));
  }

  put(claim: Claim): void {
    this.release(claim.Id);
    for (const chunk of claim.Chunks) this.byChunk.set(chunkKey(chunk), claim);
    this.all.value = [...this.all.peek(), claim];
  }

  release(id: string): void {
    const gone = this.all.peek().find((claim) => claim.Id === id);
    if (!gone) return;
    for (const chunk of gone.Chunks) if (this.on(chunk) === gone) this.byChunk.delete(chunkKey(chunk));
    this.all.value = this.all.peek().filter((claim) => claim !== gone);
  }

  /** Takes a snapshot's word for a chunk. Its claim may have ended while it was out of view. */
  settle(chunk: Chunk, claim?: Claim | null): void {
    const known = this.on(chunk);
    if (known && known.Id !== claim?.Id) this.release(known.Id);
    if (claim) this.put(claim);
  }

  clear(): void {
    this.byChunk.clear();
    this.all.value = [];
  }
}
