// The chunks that the player has chosen to claim, and how claims are coloured.
import { signal } from "@preact/signals";
import { Color } from "three";
import type { Plot } from "../draw/relief";
import { fractionOf, rgb } from "../model/palette";
import type { Action, Claim } from "../protocol/actions";
import type { Chunk } from "../protocol/entities";
import { type Claims, chunkKey } from "../world/claims";
import type { Ground } from "../world/ground";
import type { PlayerGroups } from "./player-groups";
import type { Session } from "./session";

const CHOSEN: Plot = { id: "chosen", colour: rgb(0, 0.75, 1) };
const OWN = rgb(1, 0.66, 0.08);
const COMMON = rgb(0.7, 0.78, 0.6);
/** How many chunks out to look for land that nobody holds. */
const SEARCH_CHUNKS = 4;
/** A plot is suggested only if this much of it is above the sea. */
const LEAST_DRY_SHARE = 0.9;

export class Survey {
  readonly chosen = signal<readonly Chunk[]>([]);

  constructor(
    private readonly session: Session,
    private readonly claims: Claims,
    private readonly ground: Ground,
    private readonly groups: PlayerGroups,
  ) {}

  toggle(chunk: Chunk): void {
    const others = this.chosen.peek().filter((other) => chunkKey(other) !== chunkKey(chunk));
    this.chosen.value = others.length < this.chosen.peek().length ? others : [...others, chunk];
  }

  /** Chooses the nearest dry chunk that the server would give. Resolves with false if there is none in sight. */
  async chooseNearest(from: Chunk): Promise<boolean> {
    for (const chunk of this.unclaimedAbout(from).filter((near) => this.isDry(near))) {
      const action: Action = { action: "claim_land", Chunks: [chunk], DryRun: true };
      const result = await this.session.connection.ask(action);
      if (result.Code === "conflict" || result.Code === "out_of_bounds") continue;
      if (!result.Success) this.session.heed(action, result);
      else if (!this.plotOn(chunk)) this.toggle(chunk);
      return true;
    }
    return false;
  }

  /** Puts the body on the first of a claim's chunks that has room to stand. */
  async visit({ Chunks }: Claim): Promise<void> {
    for (const [i, chunk] of Chunks.entries()) {
      const action: Action = { action: "return_home", At: this.ground.middleOf(chunk), Near: true };
      const result = await this.session.connection.ask(action);
      if (result.Code !== "conflict" || i === Chunks.length - 1) return void this.session.heed(action, result);
    }
  }

  private isDry({ X, Z }: Chunk): boolean {
    const heights = this.ground.patch(X, Z)?.heights;
    return heights !== undefined && heights.filter((y) => y > 0).length >= LEAST_DRY_SHARE * heights.length;
  }

  /** The chunks that are neither claimed nor chosen, nearest first. */
  private unclaimedAbout(from: Chunk): Chunk[] {
    const steps = Array.from({ length: 2 * SEARCH_CHUNKS + 1 }, (_, i) => i - SEARCH_CHUNKS);
    const offsets = steps
      .flatMap((x) => steps.map((z) => ({ x, z })))
      .sort((a, b) => Math.hypot(a.x, a.z) - Math.hypot(b.x, b.z));
    return offsets.map(({ x, z }) => ({ X: from.X + x, Z: from.Z + z })).filter((chunk) => !this.plotOn(chunk));
  }

  async claim(Group?: string): Promise<boolean> {
    const claim = (await this.session.act({ action: "claim_land", Chunks: [...this.chosen.peek()], Group }))?.Claim;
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
    const own = claim.Owner === this.session.player.peek()?.Owner || this.groups.roleIn(claim.Owner);
    return { id: claim.Owner, colour: claim.Owner === "world" ? COMMON : own ? OWN : rgb(r, g, b) };
  };
}
