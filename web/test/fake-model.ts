// An OpenAI-compatible API on loopback, which answers as a test tells it to.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export class FakeModel {
  /** The actions of the next answer. Those after it have none. */
  actions: object[] = [];
  status = 200;
  /** The body of the last request. */
  asked = "";
  private readonly listener = createServer(async (request, response) => {
    this.asked = await text(request);
    const message = { content: JSON.stringify({ actions: this.actions.splice(0) }) };
    response.writeHead(this.status, { "Content-Type": "application/json" });
    response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }], usage: { total_tokens: 900 } }));
  });

  /** Returns the settings of a server that thinks with it. It does not keep the process alive. */
  async start(): Promise<string[]> {
    await once(this.listener.listen(0, "127.0.0.1").unref(), "listening");
    return [`Models.Url=http://127.0.0.1:${(this.listener.address() as AddressInfo).port}/v1`, "Models.Name=fake"];
  }
}
