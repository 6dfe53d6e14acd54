// Taking back the player's last deed. The server knows which that is.
import type { Action, Result } from "../protocol/actions";
import { plainly } from "../protocol/plainly";
import type { Notices, Remedy } from "./notices";
import { offerToDiscard } from "./overflow";
import { DOUBLE_PRESS_MS } from "./presses";
import type { Session } from "./session";

const UNDO = { action: "undo" } as const;
const MAX_STROKES = 200;

export class Undoing {
  private readyAtMs = 0;
  /** This tab's strokes of the ground tool, oldest first. To the server each of a stroke's circles is a deed. */
  private strokes: { deeds: number }[] = [];
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly session: Session,
    readonly notices: Notices,
  ) {
    // After either, deeds may be done or undone unseen, and the counts would take back the wrong ones.
    const forget = () => {
      this.strokes = [];
    };
    session.connection.on("world_bootstrap", forget);
    addEventListener("blur", forget);
  }

  /** Returns what counts a deed of a new stroke, so that one undo takes back all of it. */
  beginStroke(): () => void {
    const stroke = { deeds: 0 };
    return () => {
      this.withdrawOffers();
      if (stroke.deeds++ === 0) this.strokes = [...this.strokes.slice(-MAX_STROKES), stroke];
    };
  }

  /** Tells of a deed, and offers to undo it. */
  announce(text: string): void {
    this.withdrawOffers();
    this.notices.tell(text, this.remedy("Undo that", UNDO));
  }

  /** An offer to undo or skip acts on the last deed, so it must not outlive that deed's turn. */
  withdrawOffers(): void {
    this.notices.withdraw(UNDO.action);
  }

  /** For a button. There is no redo, so a finger's second tap is ignored. */
  press(action: Action = UNDO): void {
    if (performance.now() < this.readyAtMs) return;
    this.readyAtMs = performance.now() + DOUBLE_PRESS_MS;
    void this.undo(action);
  }

  async undo(action: Action = UNDO): Promise<void> {
    const { notices } = this;
    this.withdrawOffers();
    const asked = this.last.then(() => this.undoWhole(action));
    this.last = asked;
    const result = await asked;
    const { Undone, Deed, Error: why = "That was refused." } = result;
    this.withdrawOffers();
    if (Undone?.Skipped) notices.tell(`Left as it is: ${plainly(Undone.Summary)}`, this.remedy("Undo the one before", UNDO));
    else if (Undone) notices.tell(`Undone: ${plainly(Undone.Summary)}`);
    else notices.refuse(why, Deed && this.remedy("Skip to the one before", { ...UNDO, Skip: true }));
    offerToDiscard(action, result, notices, (again) => this.undo(again));
  }

  private async undoWhole(action: Action): Promise<Result> {
    for (;;) {
      const result = await this.session.connection.askPatiently(action);
      const stroke = result.Undone?.Kind === "TerrainShaped" ? this.strokes.at(-1) : undefined;
      if (!stroke) return result;
      if (--stroke.deeds > 0) continue;
      this.strokes.pop();
      return result;
    }
  }

  private remedy(label: string, action: Action): Remedy {
    return { label, topic: UNDO.action, run: () => this.press(action) };
  }
}
