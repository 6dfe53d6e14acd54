// What has been said to the player, what they are being asked, and the names of those they have met.
import { signal } from "@preact/signals";
import type { Action, ChatScope } from "../protocol/actions";
import type { ChatLine, Prompt } from "../protocol/messages";
import { GROUP_PREFIX, type PlayerGroup, withoutPrefix } from "../protocol/player-groups";
import type { Notices } from "./notices";
import type { Session } from "./session";

const MAX_LINES = 200;
const TELL = /^\/(?:tell|w|msg)\s+(\S+)\s+(.+)$/is;

export type Audience = ChatScope | "AllRealms";

/** An agent or a group that the player has turned to. */
export interface Addressee {
  Owner: string;
  Name: string;
}

export const scopeFor = (to: string): ChatScope => (to.startsWith(GROUP_PREFIX) ? "Group" : "Direct");

export class Talk {
  readonly audience = signal<Audience>("Public");
  /** Who hears a line while the audience is Direct or Group. It is a new object each time that the player turns to them. */
  readonly addressee = signal<Addressee | undefined>(undefined);
  readonly lines = signal<readonly ChatLine[]>([]);
  readonly prompts = signal<readonly Prompt[]>([]);
  private readonly names = new Map<string, string>();
  /** The questions that this player's own offers have put to others. */
  private readonly offers = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly notices: Notices,
  ) {
    const { connection } = session;
    session.onParting(() => {
      this.lines.value = this.prompts.value = [];
      this.addressee.value = undefined;
      this.audience.value = "Public";
      this.names.clear();
      this.offers.clear();
    });
    connection.on("chat", (line) => {
      this.lines.value = [...this.lines.peek().slice(1 - MAX_LINES), line];
    });
    connection.on("world_bootstrap", () => {
      this.prompts.value = []; // those still open are sent again
    });
    connection.on("prompt", (prompt) => {
      this.close(prompt.PromptId);
      this.prompts.value = [...this.prompts.peek(), prompt];
    });
    connection.on("prompt_closed", ({ PromptId, Option }) => {
      this.close(PromptId);
      if (this.offers.delete(PromptId))
        notices.tell(`Your offer ${["ran out of time", "was accepted"][Option ?? 0] ?? "was declined"}.`);
    });
    connection.on("action_result", ({ PromptId, Names = {} }) => {
      if (PromptId) this.offers.add(PromptId);
      for (const [owner, name] of Object.entries(Names)) this.names.set(owner, name);
    });
  }

  /** Has the next lines go to one agent alone. */
  address({ Owner, Name }: Addressee): void {
    this.addressee.value = { Owner, Name };
    this.audience.value = "Direct";
  }

  /** Has the next lines go to a group's members. That stays so if the player leaves it, so that none goes to everyone. */
  addressGroup({ Id, Name }: PlayerGroup): void {
    this.addressee.value = { Owner: Id, Name };
    this.audience.value = "Group";
  }

  /** Says a line, or with "/tell NAME" says it to one player. Resolves with whether it was said. */
  async say(typed: string): Promise<boolean> {
    const [, named, Text] = typed.match(TELL) ?? [];
    if (!Text && typed.startsWith("/")) {
      // A mistyped command may be a secret, and must not go to everyone.
      this.notices.refuse("The only command is /tell NAME TEXT.");
      return false;
    }
    const to = named ? scopeFor(named) : this.audience.peek();
    const agent = (to === "Direct" || to === "Group") && !named ? this.addressee.peek() : undefined;
    const reach = to === "AllRealms" ? ({ Scope: "Public", AllRealms: true } as const) : { Scope: to };
    const line: Action = { action: "say", ...reach, Text: Text ?? typed, To: named ?? agent?.Owner };
    const result = await this.session.connection.ask(line);
    if (!agent || result.Code !== "not_found") return Boolean(this.session.heed(line, result));
    // The server could name it only by its id. The audience stays, so that a private line does not go to everyone.
    this.notices.refuse(`${JSON.stringify(agent.Name)} is no longer here. Choose who is to hear you.`);
    return false;
  }

  nameOf(owner = "world"): string {
    if (owner === "world") return "the world";
    if (owner === this.session.player.value?.Owner) return "you";
    if (owner.startsWith(GROUP_PREFIX)) {
      const name = this.names.get(owner) ?? "a group";
      return name.startsWith(GROUP_PREFIX) ? `the group ${withoutPrefix(name)}` : name;
    }
    return this.names.get(owner) ?? (owner.startsWith("agent:") ? "an agent" : "another player");
  }

  close(promptId: string): void {
    this.prompts.value = this.prompts.peek().filter(({ PromptId }) => PromptId !== promptId);
  }
}
