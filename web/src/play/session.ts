// Who the player is to this world, and the one way in which the client acts on it.
import { batch, signal } from "@preact/signals";
import { Connection, type Identity } from "../net/connection";
import { type Credentials, call } from "../net/http";
import type { Action, Result } from "../protocol/actions";
import type { Player, WorldFacts } from "../protocol/messages";
import type { Notices } from "./notices";
import { offerToDiscard } from "./overflow";
import { recall, remember, stored } from "./stored";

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
  /** The kinds of thing that have ever been done from this browser. */
  readonly done = stored<string[]>("done", []);
  /** The server's word on which realm has the character. Meanwhile the page only watches. */
  readonly elsewhere = signal<string | undefined>(undefined);
  credentials?: Credentials;

  private ticket = takeTicket();
  /** One address may serve another world tomorrow, so a token is kept under its own world's id. */
  private planetId?: string;
  /** The server tells a revoked device so, which is no news to one that asked for it. */
  private leaving = false;

  constructor(private readonly notices: Notices) {
    this.connection.on("world_bootstrap", ({ World, Player }) =>
      batch(() => {
        this.ticket = undefined;
        if (Player?.Token) this.adopt({ loginName: Player.LoginName, token: Player.Token });
        this.world.value = World;
        this.player.value = Player ?? undefined;
      }),
    );
    this.connection.on("error", ({ Message, Code, RequestId }) => {
      if (Code === "sign_in_failed" && !this.ticket) this.keep(undefined);
      this.ticket = undefined;
      if (Code === "elsewhere") this.elsewhere.value = Message;
      else if (!RequestId && !this.leaving) notices.refuse(Message); // a request's own refusal follows
    });
  }

  /** Acts, and shows the refusal if there is one. It resolves with the result only if that is a success. */
  async act(action: Action): Promise<Result | undefined> {
    return this.heed(action, await this.connection.ask(action));
  }

  /** The second half of `act`, for a caller who first looks at the result itself. */
  heed(action: Action, result: Result): Result | undefined {
    if (result.Success) this.note(action.action);
    const offered = offerToDiscard(action, result, this.notices, (again) => this.act(again));
    if (!result.Success && !offered) this.notices.refuse(result.Error ?? "That was refused.");
    return result.Success ? result : undefined;
  }

  note(deed: string): void {
    if (!this.done.peek().includes(deed)) this.done.value = [...this.done.peek(), deed];
  }

  register(loginName: string): Promise<void> {
    return this.enter("/api/accounts", { loginName });
  }

  signIn(loginName: string, passphrase: string): Promise<void> {
    return this.enter("/api/sessions", { loginName, passphrase });
  }

  claimCode(code: string): Promise<void> {
    return this.enter("/api/devices/claim", { code });
  }

  /** The server refuses to revoke an account's only way in, so signing out cannot lose it. */
  async signOut(revokeToken: () => Promise<unknown>): Promise<void> {
    this.leaving = true;
    await revokeToken().finally(() => {
      this.leaving = false;
    });
    this.keep(undefined);
    await this.connection.open();
  }

  /** The accounts in this world whose place a ticket has taken. Any link can hold a ticket, so none may cost one. */
  setAside(): Credentials[] {
    return recall(`set-aside:${this.planetId}`) ?? [];
  }

  switchTo(other: Credentials): Promise<void> {
    this.adopt(other);
    this.elsewhere.value = undefined;
    return this.connection.open();
  }

  private adopt(next: Credentials): void {
    const all = [...this.setAside(), this.credentials];
    remember(
      `set-aside:${this.planetId}`,
      all.filter((other) => other && other.loginName !== next.loginName),
    );
    this.keep(next);
  }

  private async enter(route: string, body: object): Promise<void> {
    await this.identify();
    const { loginName, token } = await call<Credentials>(route, { body });
    if (!this.keep({ loginName, token }))
      this.notices.refuse("This browser will not remember you. Set a passphrase before you leave.");
    await this.connection.open();
  }

  private keep(credentials?: Credentials): boolean {
    this.credentials = credentials;
    return remember(`account:${this.planetId}`, credentials);
  }

  private async identify(): Promise<Identity | undefined> {
    const { planetId } = await call<{ planetId: string }>("/world");
    if (planetId !== this.planetId) this.credentials = recall(`account:${planetId}`);
    this.planetId = planetId;
    if (this.ticket) return { ticket: this.ticket };
    return this.elsewhere.peek() ? undefined : this.credentials;
  }
}
