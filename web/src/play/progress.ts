// What the player has done so far, and whether they could get back to it without this browser.
import { signal } from "@preact/signals";
import { type Credentials, call } from "../net/http";
import type { Action } from "../protocol/actions";
import { recall, remember } from "./stored";

export type Deed = Action["action"] | "set_passphrase";

/** The server's word on an account. */
export interface Standing {
  chunks: number;
  things: number;
  hasPassphrase: boolean;
  /** The character is in another realm. */
  away: boolean;
}

export const fetchStanding = (as?: Credentials): Promise<Standing> => call("/api/accounts/me", { as });

/** Walking and using leave no trace on the server, but nobody comes to own something without them. */
function deedsOf({ chunks, things, hasPassphrase }: Standing): Deed[] {
  const shown: [boolean, ...Deed[]][] = [
    [chunks + things > 0, "move_entity", "use_entity"],
    [chunks > 0, "claim_land"],
    [things > 0, "spawn_blueprint"],
    [hasPassphrase, "set_passphrase"],
  ];
  return shown.flatMap(([holds, ...deeds]) => (holds ? deeds : []));
}

/** The deeds that leave a player with something to lose. */
const OWNING: Deed[] = ["claim_land", "spawn_blueprint", "create_blueprint", "create_agent"];

export class Progress {
  /** Absent while only watching, and until the server has been asked. */
  readonly done = signal<readonly Deed[] | undefined>(undefined);
  private owner?: string;

  /** Whether the player owns something, and has no passphrase. */
  get atRisk(): boolean {
    const done = this.done.value ?? [];
    return !done.includes("set_passphrase") && OWNING.some((deed) => done.includes(deed));
  }

  /** Takes up a player's record, or with none leaves the last. */
  async load(owner?: string, as?: Credentials): Promise<void> {
    if (owner !== this.owner) this.done.value = undefined;
    this.owner = owner;
    if (!owner) return;
    const standing = await fetchStanding(as).catch(() => undefined);
    if (owner !== this.owner) return;
    // An operator's reset takes a passphrase away, so the server has the last word on that.
    const noted = this.noted().filter((deed) => !standing || deed !== "set_passphrase");
    this.keep([...noted, ...(standing ? deedsOf(standing) : [])]);
  }

  note(deed: Deed): void {
    if (this.owner && !this.done.peek()?.includes(deed)) this.keep([...this.noted(), deed]);
  }

  private noted(): readonly Deed[] {
    return this.done.peek() ?? recall(`done:${this.owner}`) ?? [];
  }

  private keep(deeds: Deed[]): void {
    this.done.value = [...new Set(deeds)];
    remember(`done:${this.owner}`, this.done.peek());
  }
}
