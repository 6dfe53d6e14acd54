// The short messages at the top of the screen: every refusal, and news of what has been done.
import { signal } from "@preact/signals";
import { plainly } from "../protocol/plainly";

const MAX_NOTICES = 3;
const LEAST_MS = 3500;
const MS_PER_CHARACTER = 50;

/** A notice that offers something stays at least this long. */
const OFFER_MS = 15_000;

/** Something that the player can do about a notice. */
export interface Remedy {
  label: string;
  /** Offers with one topic can be withdrawn together. */
  topic?: string;
  run(): unknown;
}

export interface Notice {
  kind: "refusal" | "news";
  text: string;
  remedy?: Remedy;
}

export class Notices {
  readonly shown = signal<readonly Notice[]>([]);

  refuse(text: string, remedy?: Remedy): void {
    this.show({ kind: "refusal", text: plainly(text), remedy });
  }

  tell(text: string, remedy?: Remedy): void {
    this.show({ kind: "news", text, remedy });
  }

  dismiss(notice: Notice): void {
    this.shown.value = this.shown.peek().filter((other) => other !== notice);
  }

  withdraw(topic: string): void {
    this.shown.value = this.shown.peek().filter(({ remedy }) => remedy?.topic !== topic);
  }

  accept(notice: Notice): void {
    this.dismiss(notice);
    notice.remedy?.run();
  }

  private show(notice: Notice): void {
    this.shown.value = [...this.shown.peek().filter(({ text }) => text !== notice.text), notice].slice(-MAX_NOTICES);
    setTimeout(() => this.dismiss(notice), (notice.remedy ? OFFER_MS : LEAST_MS) + MS_PER_CHARACTER * notice.text.length);
  }
}
