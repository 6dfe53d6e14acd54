// What the player can do with the thing that is inspected: the server's affordances, and the client's own.
import { useState } from "preact/hooks";
import { Vector3 } from "three";
import { isBuilt } from "../../play/arrangement";
import type { Game } from "../../play/game";
import { demolish, upgrade } from "../../play/remaking";
import { type Affordance, actionOf, type Field, type Values } from "../../protocol/actions";
import { vec } from "../../protocol/designs";
import { type Entity, isAgent, isPlayer, nameOf } from "../../protocol/entities";
import type { Thing } from "../../world/thing";
import { Fields } from "../fields";
import { useGame } from "../hooks";
import { Button, Form, SureButton } from "../parts";
import { MuteButton } from "./groups";

/** Actions that have a fuller control of their own than a form. */
export const ACCESS = new Set(["grant_access", "revoke_access", "set_public_access"]);
export const MACHINE = new Set(["read_machine", "program_entity", "delete_file", "start_script", "stop_script"]);
const DESTRUCTIVE = new Set(["demolish_entity", "remove_agent"]);

function OfferForm({ offer, entity, onSend }: { offer: Affordance; entity: Entity; onSend(values: Values): unknown }) {
  const { steering } = useGame();
  const [values, setValues] = useState<Values>({});
  // Items come out of the thing if it is where they are taken from, and otherwise out of the player's bag.
  const stock = ({ Name }: Field) =>
    (offer.Subject === "From" || Name === "Take" ? entity : steering.body?.entity)?.Components.inventory?.Stacks ?? [];
  return (
    <Form class="inset" aria-label={offer.Verb} onSubmit={() => onSend(values)}>
      <Fields fields={offer.Fields ?? []} values={values} onChange={setValues} stock={stock} />
      <button type="submit" class="primary">
        {offer.Verb}
      </button>
    </Form>
  );
}

/** A composite is moved as one, by its root. */
function startMoving(game: Game, entity: Entity): boolean {
  const root = game.view.rootOf(entity);
  if (root?.entity.BlueprintId) void game.startPlacing(root.entity.BlueprintId, root);
  return root !== undefined;
}

/** A piece of a composite has a design of its own, and so has the whole. */
function DesignVerbs({ entity }: { entity: Entity }) {
  const game = useGame();
  const root = game.view.rootOf(entity);
  const [own, whole] = [entity.BlueprintId, root?.entity.BlueprintId];
  if (!own || !isBuilt({ entity }) || !game.session.player.value) return null;
  return (
    <>
      <Button onClick={() => game.openInStudio(own)}>Open in studio</Button>
      {root && whole && whole !== own && (
        <Button onClick={() => game.openInStudio(whole)}>
          Open all of <bdi>{nameOf(root.entity)}</bdi> in studio
        </Button>
      )}
      {root && <Button onClick={() => game.startArranging(root)}>Save with others</Button>}
    </>
  );
}

export function Verbs({ offers, entity, onDone }: { offers: Affordance[]; entity: Entity; onDone(): void }) {
  const game = useGame();
  const [open, setOpen] = useState<string>();
  const send = async (offer: Affordance, values?: Values) => {
    const panel = game.panel.peek();
    const result = await game.actOn(entity.Id, actionOf(offer, entity.Id, values));
    if (!result) return;
    if (result.PromptId) game.notices.tell("They have been asked.");
    const returned = offer.Action === "return_entity";
    if (returned) game.notices.tell(`${nameOf(entity)} is off your land. Its owner still has it.`);
    setOpen(undefined);
    // The walk there may have been long, and another panel opened meanwhile.
    const gone = DESTRUCTIVE.has(offer.Action) || offer.Action === "remove_natural" || returned;
    if (gone && game.panel.peek() === panel) game.open(undefined);
    else onDone();
  };
  const press = (offer: Affordance) => {
    if (offer.Action === "place_entity" && startMoving(game, entity)) return;
    if (offer.Action === "demolish_entity") void demolish(game, entity);
    else if (offer.Action === "upgrade_entity") void upgrade(game, entity.Id).then(onDone);
    else if (offer.Fields?.length) setOpen(open === offer.Verb ? undefined : offer.Verb);
    else void send(offer);
  };
  const plain = offers.filter(({ Action }) => !ACCESS.has(Action) && !MACHINE.has(Action));
  const [body, thing] = [game.steering.body, game.view.things.get(entity.Id)];
  const { X, Y, Z } = entity.Components.transform?.Position ?? vec();
  const walk = () => (thing ? game.steering.approach(thing) : game.steering.goTo(new Vector3(X, Y, Z)));
  const select = (walker: Thing) => {
    game.startCommanding();
    game.command.clear();
    game.command.toggle(walker);
  };
  const { Owner } = entity;
  const opened = plain.find(({ Verb }) => Verb === open);
  return (
    <>
      <div class="chips">
        {body && Owner && isAgent(entity) && (
          <Button onClick={() => game.talk.address({ Owner, Name: nameOf(entity) })}>Talk</Button>
        )}
        {plain.map((offer) => {
          const Control = DESTRUCTIVE.has(offer.Action) ? SureButton : Button;
          const look = {
            kind: offer.Action === "use_entity" ? ("primary" as const) : undefined,
            pressed: offer === opened || undefined,
          };
          return (
            <Control key={offer.Action + offer.Verb} {...look} onClick={() => press(offer)}>
              {offer.Verb}
            </Control>
          );
        })}
        {body && thing !== body && <Button onClick={walk}>Walk there</Button>}
        {body && thing !== body && isPlayer(entity) && <MuteButton name={nameOf(entity)} />}
        {thing && game.command.selection.accepts(thing) && <Button onClick={() => select(thing)}>Command</Button>}
        {offers.some(({ Action }) => MACHINE.has(Action)) && (
          <Button onClick={() => game.open({ name: "machine", entityId: entity.Id })}>Program</Button>
        )}
        <DesignVerbs entity={entity} />
      </div>
      {opened && <OfferForm key={opened.Verb} offer={opened} entity={entity} onSend={(values) => send(opened, values)} />}
    </>
  );
}
