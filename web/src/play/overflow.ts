// Demolishing, upgrading, undoing, felling or removing an agent is refused if what it gives would not fit in the bag.
import type { Action, Result } from "../protocol/actions";
import type { Notices } from "./notices";

/** If that is why an action was refused, it names the loss and offers to go ahead. Returns whether it did. */
export function offerToDiscard(action: Action, result: Result, notices: Notices, act: (action: Action) => unknown): boolean {
  const lost = Object.entries(result.Overflow ?? {}).map(([item, count]) => `${count} ${item}`);
  if (lost.length === 0) return false;
  const insisting = { ...action, DiscardItems: true };
  notices.tell(`There is no room for ${lost.join(", ")}. Drop something from your bag first.`, {
    label: "Go ahead, and lose what does not fit",
    topic: action.action,
    run: () => act(insisting),
  });
  return true;
}
