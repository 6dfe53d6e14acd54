// Who the player is to this world, and the one way in which the client acts on it.
import { batch, signal } from "@preact/signals";
import { Connection, type Identity } from "../net/connection";
import { type Credentials, call } from "../net/http";
import type { Action, Result } from "../protocol/actions";
import type { Player, ServerMessages, WorldFacts } from "../protocol/messages";
import { Keychain } from "./keychain";
import type { Notices } from "./notices";
import { offerToDiscard } from "./overflow";
import { Progress } from "./progress";

export const DEVICES = "/api/accounts/me/tokens";

export interface Devices {
  tokens: { id: string; createdAt: string; current?: boolean }[];
  hasPassphrase?: boolean;
}

/** A traveller's address ends in a ticket, which is taken out of it so that the history keeps none. */
function takeTicket(): string | undefined {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  if (ticket) history.replaceState(null, "", location.pathname);
  return ticket || undefined;
}

export class Session {
  readonly connection = new Connection(() => this.identify());
  readonly world = signal<WorldFacts | undefined>(undefined);
  /** Absent while only watching. */
  readonly player = signal<Player | undefined>(undefined);
  readonly progress = new Progress();
  /** The server's word on why the player was shut out. The page only watches until they ask to come back. */
  readonly excluded = signal<string | undefined>(undefined);
  /** The server's word on which realm has the character. Meanwhile the page only watches. */
  readonly elsewhere = signal<string | undefined>(undefined);
  credentials?: Credentials;

  private ticket = takeTicket();
  private keychain?: Keychain;
  private readonly partings: (() => void)[] = [];
  /** The server tells a revoked device so, which is no news to one that asked for it. */
  private leaving = false;

  constructor(private readonly notices: Notices) {
    this.connection.on("world_bootstrap", ({ World, Player }) =>
      batch(() => {
        this.ticket = undefined;
        if (Player?.Token) this.adopt({ loginName: Player.LoginName, token: Player.Token });
        this.world.value = World;
        this.become(Player ?? undefined);
      }),
    );
    this.connection.on("error", (error) => this.hearError(error));
    this.onParting(() => {
      notices.shown.value = [];
    });
  }

  /** Listens for the tab's player giving way to another, or to nobody. What was private to them must then go. */
  onParting(listener: () => void): void {
    this.partings.push(listener);
  }

  /** Acts, and shows the refusal if there is one. It resolves with the result only if that is a success. */
  async act(action: Action): Promise<Result | undefined> {
    return this.heed(action, await this.connection.ask(action));
  }

  /** The second half of `act`, for a caller who first looks at the result itself. */
  heed(action: Action, result: Result): Result | undefined {
    if (result.Success) this.progress.note(action.action);
    const offered = offerToDiscard(action, result, this.notices, (again) => this.act(again));
    if (!result.Success && !offered) this.notices.refuse(result.Error ?? "That was refused.");
    return result.Success ? result : undefined;
  }

  async register(loginName: string): Promise<void> {
    const keychain = await this.openKeychain();
    const kept = keychain.find(loginName);
    return kept ? this.switchTo(kept) : this.enter("/api/accounts", { loginName, token: keychain.tokenFor(loginName) });
  }

  signIn(loginName: string, passphrase: string): Promise<void> {
    return this.enter("/api/sessions", { loginName, passphrase });
  }

  claimCode(code: string): Promise<void> {
    return this.enter("/api/devices/claim", { code });
  }

  /** The server refuses to revoke an account's only way in, so signing out cannot lose it. */
  async signOut(): Promise<void> {
    const as = this.credentials;
    const own = (await call<Devices>(DEVICES, { as })).tokens.find(({ current }) => current);
    if (!as || !own) return;
    this.leaving = true;
    await call(`${DEVICES}/${own.id}`, { method: "DELETE", as }).finally(() => {
      this.leaving = false;
    });
    this.lose(as);
    await this.connection.open();
  }

  /** The accounts that this browser is signed in to, but for this tab's. */
  others(): Credentials[] {
    return this.keychain?.all().filter(({ loginName }) => loginName !== this.credentials?.loginName) ?? [];
  }

  switchTo(other: Credentials): Promise<void> {
    this.adopt(other);
    return this.comeBack();
  }

  /** Signs in again, after watching because the player was shut out or the character was elsewhere. */
  comeBack(): Promise<void> {
    this.elsewhere.value = this.excluded.value = undefined;
    return this.connection.open();
  }

  private hearError({ Message, Code, RequestId, Exclusion }: ServerMessages["error"]): void {
    const ticketed = Boolean(this.ticket);
    this.ticket = undefined;
    if (Code === "elsewhere") this.elsewhere.value = Message;
    else if (Exclusion && !ticketed) this.shutOut(Exclusion === "signed_out", Message);
    else if (!RequestId) this.notices.refuse(Message); // a request's own refusal follows
  }

  private shutOut(forGood: boolean, why: string): void {
    const refused = this.credentials;
    if (!refused) return;
    if (!forGood) {
      this.excluded.value = why;
      return;
    }
    this.lose(refused);
    // Another tab may have signed the same player in again.
    this.credentials = this.keychain?.find(refused.loginName);
    if (!this.credentials && !this.leaving) this.excluded.value = `${refused.loginName} has been signed out on this device.`;
  }

  private lose(dead: Credentials): void {
    this.keychain?.drop(dead);
    if (this.credentials !== dead) return;
    this.credentials = this.elsewhere.value = undefined;
    this.become(undefined);
  }

  private become(player?: Player): void {
    const was = this.player.peek();
    if (was && was.Owner !== player?.Owner) for (const listener of this.partings) listener();
    this.player.value = player;
    void this.progress.load(player?.Owner, this.credentials);
  }

  private adopt(next: Credentials): void {
    this.credentials = next;
    const kept = this.keychain?.use(next);
    if (!kept) this.notices.refuse("This browser will not remember you. Set a passphrase before you leave.");
  }

  private async enter(route: string, body: object): Promise<void> {
    await this.openKeychain();
    const { loginName, token } = await call<Credentials>(route, { body });
    await this.switchTo({ loginName, token });
  }

  private async openKeychain(): Promise<Keychain> {
    const { planetId } = await call<{ planetId: string }>("/world");
    if (planetId !== this.keychain?.planetId) {
      this.keychain = new Keychain(planetId);
      this.credentials = this.keychain.usual();
      if (this.credentials) this.keychain.use(this.credentials);
    }
    return this.keychain;
  }

  private async identify(): Promise<Identity | undefined> {
    await this.openKeychain();
    if (this.ticket) return { ticket: this.ticket };
    return this.elsewhere.peek() || this.excluded.peek() ? undefined : this.credentials;
  }
}
