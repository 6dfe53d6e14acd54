// A question of the client's own, which the player answers before anything of theirs is replaced.
import { signal } from "@preact/signals";

/** `safe` and `danger` are the labels of its answers. It can always be cancelled. */
export interface Query {
  text: string;
  safe?: string;
  danger?: string;
  /** If it is set, a name is asked for, which starts as this. */
  name?: string;
}

export interface Reply {
  answer: "safe" | "danger";
  name: string;
}

export class Dialog {
  readonly query = signal<Query | undefined>(undefined);
  private resolve?: (reply?: Reply) => void;

  /** Resolves with nothing if it is cancelled, as it is by the next question. */
  ask(query: Query): Promise<Reply | undefined> {
    this.close();
    this.query.value = query;
    return new Promise((resolve) => {
      this.resolve = resolve;
    });
  }

  close(reply?: Reply): void {
    this.query.value = undefined;
    this.resolve?.(reply);
  }
}
