// A real server, on a free port and in a folder of its own.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const BINARY = process.env.THRONG ?? "../bin/throng";

export class Server {
  url = "http://127.0.0.1:0";
  private readonly folder = mkdtempSync(join(tmpdir(), "throng-"));
  private readonly flags: string[];
  private process?: ChildProcess;
  private log = "";

  constructor(...settings: string[]) {
    this.flags = ["--data", this.folder, ...settings.flatMap((setting) => ["--set", setting])];
  }

  /** Returns the command's own account of what it placed. */
  populate(walkers: number, buildings: number, sideMeters: number): string {
    const plan = [`--walkers=${walkers}`, `--buildings=${buildings}`, `--side=${sideMeters}`];
    return execFileSync(BINARY, ["populate", ...plan, ...this.flags], { encoding: "utf8" }).trim();
  }

  /** Runs a command on the world's folder, and returns what it printed. */
  command(...words: string[]): string {
    return execFileSync(BINARY, [...words, "--data", this.folder], { encoding: "utf8" }).trim();
  }

  /** Gives the running server an operator's command. */
  admin(...words: string[]): void {
    this.command("admin", ...words);
  }

  /** After a stop, it starts again at the same address. */
  async start(): Promise<void> {
    const started = spawn(BINARY, ["serve", "--listen", new URL(this.url).host, ...this.flags]);
    this.process = started;
    this.log = "";
    started.stderr.on("data", (text) => {
      this.log += text;
    });
    await once(started, "spawn");
    for await (const line of createInterface(started.stdout)) {
      this.url = line.replace("listening on ", "");
      return;
    }
    throw new Error(`The server did not start: ${this.log}`);
  }

  /** Waits until the log has something, and returns it. */
  async logs(wanted: RegExp): Promise<RegExpMatchArray> {
    for (;;) {
      const found = this.log.match(wanted);
      if (found) return found;
      await once(this.process?.stderr ?? process.stderr, "data");
    }
  }

  /** Leaves its sockets open and unanswered, until it is killed. */
  freeze(): void {
    this.process?.kill("SIGSTOP");
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}
