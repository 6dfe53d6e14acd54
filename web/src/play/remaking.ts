// Demolishing or upgrading one built thing. Either may ask before something is lost, and either can be undone.
import { isShipped } from "../protocol/designs";
import { type Entity, nameOf } from "../protocol/entities";
import type { Game } from "./game";
import { offerToDiscard } from "./overflow";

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

function warningOf(name: string, files: string[]): string {
  const named = files.slice(0, MAX_FILES_NAMED).join(", ") + (files.length > MAX_FILES_NAMED ? " and more" : "");
  return `The new design of “${name}” has no computer, so these changed files would be lost for good: ${named}.`;
}

export async function upgrade(game: Game, entity: Entity, losses: Losses = {}): Promise<void> {
  const action = { action: "upgrade_entity", Entity: entity.Id, ...losses } as const;
  const name = nameOf(game.view.rootOf(entity)?.entity ?? entity);
  const again = (more: Losses) => upgrade(game, entity, { ...losses, ...more });
  const result = await game.askNear(entity.Id, action);
  if (!result || offerToDiscard(action, result, game.notices, () => again({ DiscardItems: true }))) return;
  if (result.LostFiles) {
    const reply = await game.dialog.ask({ text: warningOf(name, result.LostFiles), danger: "Upgrade, and lose them" });
    return reply && again({ DiscardFiles: true });
  }
  if (!game.session.heed(action, result)) return;
  game.undoing.announce(`Upgraded: ${name}.`);
  const Id = result.Entity?.BlueprintId;
  const design = Id && !isShipped(Id) && (await game.view.library.model(Id))?.design;
  if (design) await game.upgrades.offer({ Id, Name: design.Name });
}
