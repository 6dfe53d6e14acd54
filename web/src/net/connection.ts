// One socket to the world, opened again whenever it is lost.
import { signal } from "@preact/signals";
import { Decoder } from "../binary/decoder";
import { malformed } from "../binary/reader";
import type { Action, Result } from "../protocol/actions";
import { type ClientMessage, PROTOCOL_VERSION, type ServerMessage, type ServerMessages } from "../protocol/messages";
import type { Credentials } from "./http";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
const PING_EVERY_MS = 15_000;
const PATIENCE_SECONDS = 3;
const PATIENT_TRIES = 4;

const NOT_SENT: Result = { Error: "Not connected to the world just now.", Code: "unavailable" };
const UNANSWERED: Result = {
  Error: "The connection was lost before the answer came: it may have been done.",
  Code: "unavailable",
};

/** A ticket from another realm stands in place of a name and a token. */
export type Identity = Partial<Credentials> & { ticket?: string };

type Type = keyof ServerMessages;

export class Connection {
  /** True from a bootstrap until the socket is lost. */
  readonly live = signal(false);

  private socket?: WebSocket;
  private decoder?: Decoder;
  private readonly listeners = new Map<string, Set<(message: never) => void>>();
  private readonly waiting = new Map<string, (result: Result) => void>();
  private requests = 0;
  private attempts = 0;
  private failures = 0;
  private heard = true;
  private retry?: ReturnType<typeof setTimeout>;

  /** `identify` says who to be, before each attempt. If it throws, the attempt has failed. */
  constructor(private readonly identify: () => Promise<Identity | undefined>) {
    this.on("world_bootstrap", ({ World }) => {
      this.decoder = new Decoder(World);
      this.failures = 0;
      this.live.value = true;
    });
    this.on("action_result", (result) => {
      this.waiting.get(result.RequestId)?.(result);
      this.waiting.delete(result.RequestId);
    });
    setInterval(() => this.checkAlive(), PING_EVERY_MS);
  }

  /** Listens for one type of message, until the function that it returns is called. */
  on<T extends Type>(type: T, listener: (message: ServerMessages[T]) => void): () => void {
    const listeners = this.listeners.get(type) ?? new Set();
    this.listeners.set(type, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** Drops the present socket, if any, and opens another. */
  async open(): Promise<void> {
    this.drop();
    const attempt = ++this.attempts;
    try {
      const who = await this.identify();
      if (attempt === this.attempts) this.dial(who);
    } catch {
      if (attempt === this.attempts) this.openLater();
    }
  }

  send(message: ClientMessage): void {
    if (this.live.peek() && this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** Resolves with the world's answer, or with a refusal if there can be none. It never rejects. */
  ask(action: Action): Promise<Result> {
    if (!this.live.peek()) return Promise.resolve(NOT_SENT);
    const id = String(++this.requests);
    this.send({ type: "action_request", RequestId: id, Action: action });
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  /** `ask`, for one of a run of actions: it waits out a short rate limit. */
  async askPatiently(action: Action): Promise<Result> {
    const socket = this.socket;
    for (let tries = 1; ; tries++) {
      const result = await this.ask(action);
      const { Code, RetryAfterSeconds: seconds = 0 } = result;
      if (Code !== "rate_limited" || seconds > PATIENCE_SECONDS || tries === PATIENT_TRIES) return result;
      await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
      if (socket !== this.socket) return NOT_SENT; // the next may be another player's
    }
  }

  private dial(who?: Identity): void {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
    const hello: ClientMessage = {
      type: "hello",
      ProtocolVersion: PROTOCOL_VERSION,
      Encoding: "binary",
      TerrainUpdates: true,
      LoginName: who?.loginName,
      Token: who?.token,
      Ticket: who?.ticket,
    };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      this.heard = true;
      for (const message of this.read(data))
        for (const listener of this.listeners.get(message.type) ?? []) listener(message as never);
    };
    socket.onclose = () => this.openLater();
    this.socket = socket;
    this.heard = true;
  }

  /** Each frame builds on those before it, so after one that cannot be read the view must begin again. */
  private read(data: string | ArrayBuffer): ServerMessage[] {
    try {
      if (typeof data === "string") return [JSON.parse(data)];
      return this.decoder?.decode(new Uint8Array(data)) ?? malformed("it came before the bootstrap");
    } catch (thrown) {
      console.warn(thrown);
      this.openLater();
      return [];
    }
  }

  /** A socket whose network has gone can stay open for minutes, and only silence gives it away. */
  private checkAlive(): void {
    if (this.socket && !this.heard) this.openLater();
    this.heard = false;
    this.send({ type: "ping" });
  }

  private openLater(): void {
    this.drop();
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
    // The jitter keeps a restarted server from meeting all its players at once.
    this.retry = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
  }

  private drop(): void {
    clearTimeout(this.retry);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = this.decoder = undefined;
    }
    this.live.value = false;
    for (const resolve of this.waiting.values()) resolve(UNANSWERED);
    this.waiting.clear();
  }
}
