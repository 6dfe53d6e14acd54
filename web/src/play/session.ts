// Who the player is to this world, and the one way in which the client acts on it.
import { batch, signal } from "@preact/signals";
import { Connection } from "../net/connection";
import { type Credentials, call } from "../net/http";
import type { Action, Result } from "../protocol/actions";
import type { Player, WorldFacts } from "../protocol/messages";
import type { Notices } from "./notices";
import { recall, remember, stored } from "./stored";

export class Session {
  readonly connection = new Connection(() => this.identify());
  readonly world = signal<WorldFacts | undefined>(undefined);
  /** Absent while only watching. */
  readonly player = signal<Player | undefined>(undefined);
  /** The kinds of thing that have ever been done from this browser. */
  readonly done = stored<string[]>("done", []);
  credentials?: Credentials;

  /** One address may serve another world tomorrow, so a token is kept under its own world's id. */
  private planetId?: string;
  /** The server tells a revoked device so, which is no news to one that asked for it. */
  private leaving = false;

  constructor(private readonly notices: Notices) {
    this.connection.on("world_bootstrap", ({ World, Player }) =>
      batch(() => {
        this.world.value = World;
        this.player.value = Player ?? undefined;
      }),
    );
    this.connection.on("error", ({ Message, Code, RequestId }) => {
      if (Code === "sign_in_failed") this.keep(undefined);
      if (!RequestId && !this.leaving) notices.refuse(Message); // a request's own refusal follows
    });
  }

  /** Acts, and shows the refusal if there is one. It resolves with the result only if that is a success. */
  async act(action: Action): Promise<Result | undefined> {
    return this.heed(action, await this.connection.ask(action));
  }

  /** The second half of `act`, for a caller who first looks at the result itself. */
  heed(action: Action, result: Result): Result | undefined {
    if (result.Success) this.note(action.action);
    else this.notices.refuse(result.Error ?? "That was refused.");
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

  private async identify(): Promise<Credentials | undefined> {
    const { planetId } = await call<{ planetId: string }>("/world");
    if (planetId !== this.planetId) this.credentials = recall(`account:${planetId}`);
    this.planetId = planetId;
    return this.credentials;
  }
}
