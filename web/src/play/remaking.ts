// Demolishing or upgrading one built thing. Either may ask before something is lost, and either can be undone.
import { isShipped } from "../protocol/designs";
import { type Entity, nameOf } from "../protocol/entities";
import type { Game } from "./game";
import { offerToDiscard } from "./overflow";
import { type Revision, targetOf } from "./upgrades";

const MAX_FILES_NAMED = 5;

/** Whatever the player has agreed to lose. */
interface Losses {
  DiscardItems?: boolean;
  DiscardFiles?: boolean;
}

export async function demolish(game: Game, entity: Entity, DiscardItems?: boolean): Promise<void> {
  const action = { action: "demolish_entity", Entity: entity.Id, DiscardItems } as const;
  const name = nameOf(game.view.rootOf(entity)?.entity ?? entity);
  const result = await game.askNear(entity.Id, action);
  if (!result || offerToDiscard(action, result, game.notices, () => demolish(game, entity, true))) return;
  if (!game.session.heed(action, result)) return;
  game.undoing.announce(`Demolished: ${name}.`);
  // The walk there may have been long, and another panel opened meanwhile.
  const panel = game.panel.peek();
  if (panel?.name === "inspector" && panel.entityId === entity.Id) game.open(undefined);
}

function warningOf(files: string[]): string {
  const named = files.slice(0, MAX_FILES_NAMED).join(", ") + (files.length > MAX_FILES_NAMED ? " and more" : "");
  return `The new design has no computer, so these changed files and settings would be lost for good: ${named}.`;
}

/** Brings a thing to a revision, or else to its design's latest, and then offers the same for the other copies. */
export async function upgrade(game: Game, entityId: string, revision?: Revision, losses: Losses = {}): Promise<void> {
  const action = { action: "upgrade_entity", Entity: entityId, BlueprintId: targetOf(revision), ...losses } as const;
  const again = (more: Losses) => upgrade(game, entityId, revision, { ...losses, ...more });
  const result = await game.askNear(entityId, action);
  if (!result || offerToDiscard(action, result, game.notices, () => again({ DiscardItems: true }))) return;
  if (result.LostFiles) {
    const reply = await game.dialog.ask({ text: warningOf(result.LostFiles), danger: "Upgrade, and lose them" });
    return reply && again({ DiscardFiles: true });
  }
  const upgraded = game.session.heed(action, result)?.Entity;
  if (!upgraded) return;
  game.undoing.announce(`Upgraded: ${nameOf(upgraded)}.`);
  const Id = upgraded.BlueprintId;
  const design = Id && !isShipped(Id) && (await game.view.library.model(Id))?.design;
  if (design) await game.upgrades.offer(revision ?? { Id, Name: design.Name });
}
