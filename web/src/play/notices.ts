// The short messages at the top of the screen: every refusal, and news of what has been done.
import { signal } from "@preact/signals";

const MAX_NOTICES = 3;
const LEAST_MS = 3500;
const MS_PER_CHARACTER = 50;

export interface Notice {
  kind: "refusal" | "news";
  text: string;
}

export class Notices {
  readonly shown = signal<readonly Notice[]>([]);

  refuse(text: string): void {
    this.show({ kind: "refusal", text });
  }

  tell(text: string): void {
    this.show({ kind: "news", text });
  }

  dismiss(notice: Notice): void {
    this.shown.value = this.shown.peek().filter((other) => other !== notice);
  }

  private show(notice: Notice): void {
    this.shown.value = [...this.shown.peek().filter(({ text }) => text !== notice.text), notice].slice(-MAX_NOTICES);
    setTimeout(() => this.dismiss(notice), LEAST_MS + MS_PER_CHARACTER * notice.text.length);
  }
}
