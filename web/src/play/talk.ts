// What has been said to the player, what they are being asked, and the names of those they have met.
import { signal } from "@preact/signals";
import type { ChatScope } from "../protocol/actions";
import type { ChatLine, Prompt } from "../protocol/messages";
import type { Notices } from "./notices";
import type { Session } from "./session";

const MAX_LINES = 200;
const TELL = /^\/(?:tell|w|msg)\s+(\S+)\s+(.+)$/is;

export type Audience = ChatScope | "AllRealms";

export class Talk {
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

  /** Says a line, or with "/tell NAME" says it to one player. Resolves with whether it was said. */
  async say(audience: Audience, typed: string): Promise<boolean> {
    const [, To, Text] = typed.match(TELL) ?? [];
    if (!Text && typed.startsWith("/")) {
      // A mistyped command may be a secret, and must not go to everyone.
      this.notices.refuse("The only command is /tell NAME TEXT.");
      return false;
    }
    const to = Text ? "Direct" : audience;
    const reach = to === "AllRealms" ? ({ Scope: "Public", AllRealms: true } as const) : { Scope: to };
    return Boolean(await this.session.act({ action: "say", ...reach, Text: Text ?? typed, To }));
  }

  nameOf(owner = "world"): string {
    if (owner === "world") return "the world";
    if (owner === this.session.player.value?.Owner) return "you";
    return this.names.get(owner) ?? (owner.startsWith("agent:") ? "an agent" : "another player");
  }

  close(promptId: string): void {
    this.prompts.value = this.prompts.peek().filter(({ PromptId }) => PromptId !== promptId);
  }
}
