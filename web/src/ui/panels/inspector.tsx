// One thing: what it is, and the verbs that the server offers on it.
import { useState } from "preact/hooks";
import { Vector3 } from "three";
import { sentenceOf } from "../../net/http";
import type { Game } from "../../play/game";
import { type Affordance, actionOf, type Field, type Values } from "../../protocol/actions";
import { vec } from "../../protocol/designs";
import { type Components, type Entity, isAgent, isPlayer, nameOf } from "../../protocol/entities";
import { figure, gaugeOf } from "../../world/gauges";
import type { Thing } from "../../world/thing";
import { BodyNotice } from "../agents/notice";
import { Fields } from "../fields";
import { useBeat, useCounter, useGame, useLoaded, useThing } from "../hooks";
import { Button, Form, Panel, SureButton, Thumbnail } from "../parts";
import { Access } from "./access";
import { Stacks } from "./bag";
import { FollowedOrder } from "./order";

/** Actions that have a fuller control of their own than a form. */
const ACCESS = new Set(["grant_access", "revoke_access", "set_public_access"]);
const MACHINE = new Set(["read_machine", "program_entity", "delete_file", "start_script", "stop_script"]);
const FOR_GOOD = new Set(["demolish_entity", "remove_agent"]);

const GAUGES = [
  ["Health", ""],
  ["Energy", " J"],
  ["Water", " l"],
  ["Growth", ""],
] as const;

function Kinship({ entity }: { entity: Entity }) {
  const { talk, session, agents } = useGame();
  if (isPlayer(entity)) return entity.Owner === session.player.value?.Owner ? "This is you" : "A player";
  const agent = agents.withBody(entity.Id);
  if (agent) return <bdi>{agent.MasterName}’s agent</bdi>;
  const kind = entity.Type.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
  if (entity.Natural) return `${kind}, wild`;
  return (
    <>
      {kind}, owned by <bdi>{talk.nameOf(entity.Owner)}</bdi>
    </>
  );
}

function Distance({ thing }: { thing: Thing }) {
  useBeat(500);
  return <small>{Math.round(thing.metersFrom(useGame().steering.focus))} m away</small>;
}

function Facts({ has }: { has: Components }) {
  const { view } = useGame();
  useBeat(1000);
  const { energy_producer: makes, energy_consumer: draws, movement, interactable } = has;
  return (
    <>
      {interactable?.Hint && <p dir="auto">{interactable.Hint}</p>}
      <dl>
        {GAUGES.map(([source, unit]) => {
          const gauge = gaugeOf(source, has, view.clock.now());
          const text =
            gauge &&
            (source === "Growth" ? `${Math.floor(100 * gauge.value)}%` : `${figure(gauge.value)} of ${figure(gauge.max)}${unit}`);
          return (
            gauge && (
              <div key={source}>
                <dt>{source}</dt>
                <dd>
                  <progress value={gauge.value} max={gauge.max} /> {text}
                </dd>
              </div>
            )
          );
        })}
        {makes && (
          <div>
            <dt>Makes</dt>
            <dd>{figure(makes.Watts ?? 0)} W</dd>
          </div>
        )}
        {draws && (
          <div>
            <dt>Draws</dt>
            <dd>
              {figure(draws.Watts ?? 0)} W, {draws.Powered ? "powered" : "unpowered"}
            </dd>
          </div>
        )}
        {movement && (
          <div>
            <dt>Speed</dt>
            <dd>{movement.SpeedMetersPerSecond ?? 0} m/s</dd>
          </div>
        )}
      </dl>
      {has.inventory && <Stacks inventory={has.inventory} />}
    </>
  );
}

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
  const root = game.view.things.get(entity.Components.group?.Root ?? entity.Id);
  if (root?.entity.BlueprintId) void game.startPlacing(root.entity.BlueprintId, root);
  return root !== undefined;
}

function Verbs({ offers, entity, onDone }: { offers: Affordance[]; entity: Entity; onDone(): void }) {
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
    const gone = FOR_GOOD.has(offer.Action) || offer.Action === "remove_natural" || returned;
    if (gone && game.panel.peek() === panel) game.open(undefined);
    else onDone();
  };
  const press = (offer: Affordance) => {
    if (offer.Action === "place_entity" && startMoving(game, entity)) return;
    if (offer.Fields?.length) setOpen(open === offer.Verb ? undefined : offer.Verb);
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
          const Control = FOR_GOOD.has(offer.Action) ? SureButton : Button;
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
        {thing && game.command.selection.accepts(thing) && <Button onClick={() => select(thing)}>Command</Button>}
        {offers.some(({ Action }) => MACHINE.has(Action)) && (
          <Button onClick={() => game.open({ name: "machine", entityId: entity.Id })}>Program</Button>
        )}
      </div>
      {opened && <OfferForm key={opened.Verb} offer={opened} entity={entity} onSend={(values) => send(opened, values)} />}
    </>
  );
}

export function Inspector({ entityId }: { entityId: string }) {
  const game = useGame();
  const seen = useThing(entityId);
  const [version, refresh] = useCounter();
  // What may be done with a thing changes with its owner, its access, its looks and its order, and not as it walks.
  const key = JSON.stringify([
    version,
    Boolean(seen),
    seen?.entity.Owner,
    seen?.entity.Components.ownership,
    seen?.entity.Components.interactable,
    seen?.entity.Components.movement?.Order,
  ]);
  const result = useLoaded(key, () => game.session.connection.ask({ action: "inspect_entity", Entity: entityId }));
  const entity =
    result?.Entity && seen
      ? { ...seen.entity, Components: { ...result.Entity.Components, ...seen.entity.Components } }
      : (seen?.entity ?? result?.Entity);
  if (!entity)
    return (
      <Panel title="Inspector">
        <p class="faint">{result?.Error ? sentenceOf(result.Error) : "Looking…"}</p>
      </Panel>
    );
  const offers = result?.Affordances ?? [];
  const at = entity.Components.transform?.Position;
  const { movement } = entity.Components;
  const facts = <Facts has={entity.Components} />;
  return (
    <Panel title={nameOf(entity)}>
      <div class="portrait">
        {entity.BlueprintId && <Thumbnail designId={entity.BlueprintId} />}
        <p>
          <Kinship entity={entity} />
          {seen && seen !== game.steering.body && <Distance thing={seen} />}
          {!seen && at && (
            <small>
              Out of sight, at {Math.round(at.X)}, {Math.round(at.Z)}
            </small>
          )}
          {entity.BlueprintId && (
            <a href={`/designs/${entity.BlueprintId}`} target="_blank" rel="noopener">
              See its design
            </a>
          )}
        </p>
      </div>
      {/* An agent is there to be talked to, so on a phone its verbs must not lie below its figures. */}
      {isAgent(entity) ? <BodyNotice bodyId={entityId} /> : facts}
      {movement?.Order && <FollowedOrder movement={movement} told={result?.Order} />}
      {result && <Verbs offers={offers} entity={entity} onDone={refresh} />}
      {isAgent(entity) && facts}
      {result?.Error && <p class="problem">{sentenceOf(result.Error)}</p>}
      {result?.Success && offers.length === 0 && (
        <p class="faint">
          {game.session.player.value ? "There is nothing that you may do with it." : "Join to do more than look."}
        </p>
      )}
      {offers.some(({ Action }) => ACCESS.has(Action)) && (
        <Access subject={{ Entity: entityId }} access={entity.Components.ownership ?? {}} refresh={refresh} />
      )}
    </Panel>
  );
}
