// The accounts that this browser is signed in to. Its tabs share them, so each use reads the storage afresh.
import type { Credentials } from "../net/http";
import { forget, recall, remember } from "./stored";

const TOKEN_BYTES = 32;

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** One address may serve another world tomorrow, so all is kept under its own world's id. */
export class Keychain {
  /** For a browser that stores nothing. */
  private readonly joining = new Map<string, string>();

  constructor(readonly planetId: string) {}

  all(): Credentials[] {
    const latest = this.latest();
    return [...(latest ? [latest] : []), ...(recall<Credentials[]>(`set-aside:${this.planetId}`) ?? [])];
  }

  find(loginName: string): Credentials | undefined {
    return this.all().find((kept) => sameName(kept.loginName, loginName));
  }

  /** Who a page that has just loaded is: whoever its tab was, or else the last to have come in. */
  usual(): Credentials | undefined {
    return this.find(recall(`tab:${this.planetId}`, "tab") ?? "") ?? this.latest();
  }

  /** Makes an account this tab's, and costs the browser no other. Reports whether it could be stored. */
  use(next: Credentials): boolean {
    const others = this.all().filter(({ loginName }) => !sameName(loginName, next.loginName));
    remember(`tab:${this.planetId}`, next.loginName, "tab");
    const kept = remember(`set-aside:${this.planetId}`, others) && remember(`account:${this.planetId}`, next);
    if (kept) forget(this.joiningKey(next.loginName));
    return kept;
  }

  /** Drops one token. Another tab may since have stored a newer one, which stays. */
  drop({ token }: Credentials): void {
    const latest = this.latest();
    const others = this.all().filter((kept) => kept.token !== token && kept.token !== latest?.token);
    remember(`set-aside:${this.planetId}`, others);
    if (latest?.token === token) forget(`account:${this.planetId}`);
    forget(`tab:${this.planetId}`, "tab");
  }

  /** The token to register a name with. It is stored before it is sent, so that a lost answer loses no account. */
  tokenFor(loginName: string): string {
    const key = this.joiningKey(loginName);
    const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
    const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const token = recall<string>(key) ?? this.joining.get(key) ?? fresh;
    if (!remember(key, token)) this.joining.set(key, token);
    return token;
  }

  private joiningKey(loginName: string): string {
    return `joining:${this.planetId}:${loginName.toLowerCase()}`;
  }

  private latest(): Credentials | undefined {
    return recall(`account:${this.planetId}`);
  }
}
