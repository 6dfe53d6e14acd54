// The world's agents as they were last listed, and what the player has typed for theirs and not yet sent.
import { signal } from "@preact/signals";
import type { Ability, Agent, AgentList } from "../protocol/agents";
import { Personal } from "./personal";
import type { Session } from "./session";

/** It holds only what the player has changed, so that the rest follows what the server has. */
export interface AgentDraft {
  name?: string;
  brain?: string;
  description?: string;
  ticks?: Partial<Record<Ability, boolean>>;
}

/** The key of the draft of an agent that is yet to be made. The others go by their agent's id. */
export const NEW_AGENT = "new";

export class Agents {
  readonly list = signal<AgentList | undefined>(undefined);
  private readonly drafts: Personal<Record<string, AgentDraft | undefined>>;

  constructor(private readonly session: Session) {
    this.drafts = new Personal("agents", session, () => ({}));
    session.connection.on("agent_list", (list) => {
      this.list.value = list;
    });
    session.onParting(() => {
      this.list.value = undefined;
    });
  }

  refresh(): void {
    this.session.connection.send({ type: "agent_list_request" });
  }

  withBody(bodyId: string): Agent | undefined {
    return this.list.value?.Agents?.find(({ Body }) => Body === bodyId);
  }

  draft(key: string): AgentDraft | undefined {
    return this.drafts.value[key];
  }

  edit(key: string, change: AgentDraft): void {
    this.drafts.value = { ...this.drafts.value, [key]: { ...this.draft(key), ...change } };
  }

  discard(key: string): void {
    this.drafts.value = { ...this.drafts.value, [key]: undefined };
  }

  /** Discards a draft that the server has taken, unless more was typed while it was on its way. */
  settle(key: string, sent?: AgentDraft): void {
    if (JSON.stringify(this.draft(key)) === JSON.stringify(sent)) this.discard(key);
  }
}
