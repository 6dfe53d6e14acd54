// The realms that this world is linked to, and following a character from one to another.
import { signal } from "@preact/signals";
import { call } from "../net/http";
import type { Onward } from "../protocol/actions";
import type { Notices } from "./notices";
import { fetchStanding } from "./progress";
import type { Session } from "./session";

/** How often a page asks whether a character that is elsewhere has come back. */
const RETURN_POLL_MS = 3000;

export interface RealmList {
  /** This world's own name. A lone world's is empty. */
  realm: string;
  linked: boolean;
  realms: { name: string; title: string; players: number; up: boolean }[];
}

/** Each realm serves its own page, so this one never connects to another origin. A fragment is sent to no server. */
function leaveFor({ Url, Ticket }: Onward): boolean {
  if (!Url || !Ticket || !/^https?:\/\//.test(Url)) return false;
  location.assign(`${Url}/#${new URLSearchParams({ ticket: Ticket })}`);
  return true;
}

export class Realms {
  readonly list = signal<RealmList | undefined>(undefined);
  /** Set once the player has asked to go, so that the page follows even if the answer was lost. */
  private following = false;

  constructor(
    private readonly session: Session,
    notices: Notices,
  ) {
    const { connection } = session;
    connection.on("world_bootstrap", () => {
      this.following = false;
      void this.refresh();
    });
    connection.on("error", (error) => {
      if (error.Code === "elsewhere" && this.following && !leaveFor(error)) notices.refuse(error.Message);
    });
    // Another device has taken the character away. Signing in again says where.
    const askWhere = () => !this.following && setTimeout(() => connection.open());
    connection.on("action_result", ({ Code }) => Code === "elsewhere" && askWhere());
    connection.on("world_update", ({ Removed }) => Removed?.includes(session.player.peek()?.Body ?? "") && askWhere());
    setInterval(() => this.checkReturn(), RETURN_POLL_MS);
  }

  /** Signs in again if the character is back, or if this device may have been signed out meanwhile. */
  private async checkReturn(): Promise<void> {
    const { session } = this;
    if (!session.elsewhere.peek() || !session.connection.live.peek() || document.hidden) return;
    const standing = await fetchStanding(session.credentials).catch(() => undefined);
    if (!standing?.away && session.elsewhere.peek()) await session.comeBack();
  }

  async refresh(): Promise<void> {
    this.list.value = await call<RealmList>("/realms").catch(() => this.list.peek());
  }

  async travel(realm: string): Promise<void> {
    this.following = true;
    const result = await this.session.act({ action: "travel", Realm: realm });
    if (result) leaveFor(result);
    else if (this.session.connection.live.peek()) this.following = false; // it was refused, not lost
  }

  /** Signs in again, for a ticket that is fresh, and takes it. */
  follow(): Promise<void> {
    this.following = true;
    return this.session.comeBack();
  }
}
