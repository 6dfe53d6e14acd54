// Somebody who plays by socket, to set a scene for those with a browser.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Result } from "../src/protocol/actions";
import type { AgentList } from "../src/protocol/agents";
import type { Entity } from "../src/protocol/entities";
import type { Server } from "./server";

export class Program {
  private readonly events = new EventEmitter();
  private readonly heard: string[] = [];
  private readonly idsByName = new Map<string, string>();
  private readonly groups = new Map<string, Map<string, Entity>>();
  private promptId?: string;
  private requests = 0;

  private constructor(private readonly socket: WebSocket) {
    socket.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "chat") this.heard.push(message.Text);
      for (const { Name, Id } of message.Entities ?? []) this.idsByName.set(Name, Id);
      for (const entity of message.Entities ?? []) this.file(entity);
      if (message.type === "prompt") this.promptId = message.PromptId;
      this.events.emit(message.type === "action_result" ? message.RequestId : `${message.type} came`, message);
    });
  }

  /** With a `Token`, it is another device of a player who has joined already. */
  static async join(server: Server, LoginName: string, Token?: string): Promise<Program> {
    const socket = new WebSocket(new URL("/ws", server.url.replace("http", "ws")));
    const program = new Program(socket);
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "hello", ProtocolVersion: 1, LoginName, Token }));
    await once(program.events, "world_bootstrap came");
    return program;
  }

  async must(Action: object): Promise<Result> {
    const RequestId = String(++this.requests);
    this.socket.send(JSON.stringify({ type: "action_request", RequestId, Action }));
    const [result] = await once(this.events, RequestId);
    assert.ok(result.Success, result.Error);
    return result;
  }

  async agents(): Promise<AgentList> {
    this.socket.send(JSON.stringify({ type: "agent_list_request" }));
    return (await once(this.events, "agent_list came"))[0];
  }

  async design(Design: object): Promise<string | undefined> {
    return (await this.must({ action: "create_blueprint", Design })).Design?.Id;
  }

  async untilAtRest(Entity?: string): Promise<void> {
    while ((await this.must({ action: "inspect_entity", Entity })).Entity?.Components.movement?.Goal) await sleep(100);
  }

  /** Waits until something with a name is in view, and returns its id. */
  async sees(name: string): Promise<string | undefined> {
    const signal = AbortSignal.timeout(20_000);
    while (!this.idsByName.has(name)) await once(this.events, "world_update came", { signal });
    return this.idsByName.get(name);
  }

  /** Waits until some pieces of a composite are in view, besides its root, and returns them. */
  async pieces(root = "", count = 1): Promise<Entity[]> {
    const signal = AbortSignal.timeout(20_000);
    while ((this.groups.get(root)?.size ?? 0) < count) await once(this.events, "world_update came", { signal });
    return [...(this.groups.get(root)?.values() ?? [])];
  }

  /** Waits for a question, and gives its first answer. */
  async accepts(): Promise<void> {
    if (!this.promptId) await once(this.events, "prompt came", { signal: AbortSignal.timeout(20_000) });
    await this.must({ action: "answer_prompt", PromptId: this.promptId, Option: 1 });
    this.promptId = undefined;
  }

  private file(entity: Entity): void {
    const root = entity.Components?.group?.Root;
    if (root && root !== entity.Id) this.groups.set(root, (this.groups.get(root) ?? new Map()).set(entity.Id, entity));
  }

  async hears(line: RegExp): Promise<void> {
    const signal = AbortSignal.timeout(20_000);
    while (!this.heard.some((text) => line.test(text))) await once(this.events, "chat came", { signal });
  }
}
