// The chunks that the player has chosen to claim, and how claims are coloured.
import { signal } from "@preact/signals";
import { Color } from "three";
import type { Plot } from "../draw/relief";
import { fractionOf, rgb } from "../model/palette";
import type { Chunk } from "../protocol/entities";
import { type Claims, chunkKey } from "../world/claims";
import type { Session } from "./session";

const CHOSEN: Plot = { id: "chosen", colour: rgb(0, 0.75, 1) };
const OWN = rgb(1, 0.66, 0.08);
const COMMON = rgb(0.7, 0.78, 0.6);
/** How many chunks out to look for land that nobody holds. */
const SEARCH_CHUNKS = 4;

export class Survey {
  readonly chosen = signal<readonly Chunk[]>([]);

  constructor(
    private readonly session: Session,
    private readonly claims: Claims,
  ) {}

  toggle(chunk: Chunk): void {
    const others = this.chosen.peek().filter((other) => chunkKey(other) !== chunkKey(chunk));
    this.chosen.value = others.length < this.chosen.peek().length ? others : [...others, chunk];
  }

  /** The nearest chunk that is neither claimed nor chosen. */
  nearestFree(from: Chunk): Chunk | undefined {
    const steps = Array.from({ length: 2 * SEARCH_CHUNKS + 1 }, (_, i) => i - SEARCH_CHUNKS);
    const offsets = steps
      .flatMap((x) => steps.map((z) => ({ x, z })))
      .sort((a, b) => Math.hypot(a.x, a.z) - Math.hypot(b.x, b.z));
    return offsets.map(({ x, z }) => ({ X: from.X + x, Z: from.Z + z })).find((chunk) => !this.plotOn(chunk));
  }

  async claim(): Promise<boolean> {
    const claim = (await this.session.act({ action: "claim_land", Chunks: [...this.chosen.peek()] }))?.Claim;
    if (!claim) return false;
    this.claims.put(claim);
    this.chosen.value = [];
    return true;
  }

  readonly plotOn = (chunk: Chunk): Plot | undefined => {
    if (this.chosen.peek().some(({ X, Z }) => X === chunk.X && Z === chunk.Z)) return CHOSEN;
    const claim = this.claims.on(chunk);
    if (!claim) return undefined;
    // Others' hues run from violet to red, which stand out on grass and are neither the player's gold nor the chosen blue.
    const { r, g, b } = new Color().setHSL(0.66 + 0.34 * fractionOf(claim.Owner), 0.65, 0.5);
    return {
      id: claim.Owner,
      colour: claim.Owner === "world" ? COMMON : claim.Owner === this.session.player.peek()?.Owner ? OWN : rgb(r, g, b),
    };
  };
}
