// A proxy on loopback between a browser and a test's server, which can delay or hold back what passes.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { Server } from "./server";

export class Relay {
  /** Each way. */
  delayMs = 0;
  private held?: (() => void)[];
  private readonly sockets = new Set<Socket>();
  private readonly listener = createServer({ noDelay: true }, (browser) => this.join(browser));

  constructor(private readonly server: Server) {}

  /** Returns its address. */
  async start(): Promise<string> {
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.listener.address() as AddressInfo).port}`;
  }

  /** Keeps back all that the server sends, until `release`. */
  hold(): void {
    this.held ??= [];
  }

  release(): void {
    const { held = [] } = this;
    this.held = undefined;
    for (const pass of held) pass();
  }

  /** Breaks every connection, and loses what was held. */
  cut(): void {
    this.held = undefined;
    for (const socket of this.sockets) socket.destroy();
  }

  stop(): void {
    this.cut();
    this.listener.close();
  }

  private join(browser: Socket): void {
    const world = connect({ host: "127.0.0.1", port: Number(new URL(this.server.url).port), noDelay: true });
    this.carry(browser, world, (pass) => pass());
    this.carry(world, browser, (pass) => (this.held ? this.held.push(pass) : pass()));
  }

  private carry(from: Socket, to: Socket, gate: (pass: () => void) => unknown): void {
    const later = (pass: () => void) => setTimeout(gate, this.delayMs, pass);
    this.sockets.add(from);
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("error", () => from.destroy());
    from.on("close", () => {
      this.sockets.delete(from);
      later(() => to.end());
    });
  }
}
