// Taking back the player's last build, move, upgrade or demolition. The server knows which that is.
import type { Action } from "../protocol/actions";
import { plainly } from "../protocol/plainly";
import type { Notices, Remedy } from "./notices";
import { offerToDiscard } from "./overflow";
import { DOUBLE_PRESS_MS } from "./presses";
import type { Session } from "./session";

const UNDO = { action: "undo" } as const;

export class Undoing {
  private readyAtMs = 0;

  constructor(
    private readonly session: Session,
    private readonly notices: Notices,
  ) {}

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
    const result = await this.session.connection.ask(action);
    const { Undone, Deed, Error: why = "That was refused." } = result;
    this.withdrawOffers();
    if (Undone?.Skipped) notices.tell(`Left as it is: ${plainly(Undone.Summary)}`, this.remedy("Undo the one before", UNDO));
    else if (Undone) notices.tell(`Undone: ${plainly(Undone.Summary)}`);
    else notices.refuse(why, Deed && this.remedy("Skip to the one before", { ...UNDO, Skip: true }));
    offerToDiscard(action, result, notices, (again) => this.undo(again));
  }

  private remedy(label: string, action: Action): Remedy {
    return { label, topic: UNDO.action, run: () => this.press(action) };
  }
}
