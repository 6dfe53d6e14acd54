// One thing: what it is, and the verbs that the server offers on it.
import { useEffect, useRef } from "preact/hooks";
import { sentenceOf } from "../../net/http";
import type { Result } from "../../protocol/actions";
import { type Components, type Entity, isAgent, isPlayer, nameOf } from "../../protocol/entities";
import { figure, gaugeOf } from "../../world/gauges";
import type { Thing } from "../../world/thing";
import { BodyNotice } from "../agents/notice";
import { useBeat, useCounter, useGame, useLoaded, useThing } from "../hooks";
import { Panel, Thumbnail } from "../parts";
import { Settings } from "../settings/settings";
import { Access } from "./access";
import { Stacks } from "./bag";
import { FollowedOrder } from "./order";
import { ACCESS, MACHINE, Verbs } from "./verbs";

/** A script may declare settings at any time, and another tab may change them. The view tells of neither. */
const MACHINE_LOOK_MS = 3000;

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

export function Inspector({ entityId }: { entityId: string }) {
  const game = useGame();
  const seen = useThing(entityId);
  const [version, refresh] = useCounter();
  // What may be done with a thing changes with its owner, its design, its access and its order, and not as it walks.
  const key = JSON.stringify([
    version,
    Boolean(seen),
    seen?.entity.Owner,
    game.playerGroups.joined.value.map(({ Id }) => [Id, game.playerGroups.roleIn(Id)]),
    seen?.entity.BlueprintId,
    seen?.entity.Components.ownership,
    seen?.entity.Components.interactable,
    seen?.entity.Components.movement?.Order,
  ]);
  const last = useRef<Result>(undefined);
  const result = useLoaded(key, async () => {
    const answer = await game.session.connection.ask({ action: "inspect_entity", Entity: entityId });
    // A look that came too soon says nothing of the thing, and must not take its forms away.
    if (!answer.RetryAfterSeconds || !last.current) last.current = answer;
    return last.current;
  });
  const offers = result?.Affordances ?? [];
  const programmable = offers.some(({ Action }) => MACHINE.has(Action));
  useEffect(() => {
    const timer = programmable ? setInterval(() => document.hidden || refresh(), MACHINE_LOOK_MS) : undefined;
    return () => clearInterval(timer);
  }, [programmable]);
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
      {offers.some(({ Action }) => Action === "upgrade_entity") && <p class="faint">Its design has a newer revision.</p>}
      {result && <Verbs offers={offers} entity={entity} onDone={refresh} />}
      {result?.Settings && <Settings entity={entity} told={result.Settings} />}
      {isAgent(entity) && facts}
      {result?.Error && <p class="problem">{sentenceOf(result.Error)}</p>}
      {result?.Success && offers.length === 0 && (
        <p class="faint">
          {game.session.player.value ? "There is nothing that you may do with it." : "Join to do more than look."}
        </p>
      )}
      {offers.some(({ Action }) => ACCESS.has(Action)) && (
        <Access
          subject={{ Entity: entityId }}
          access={entity.Components.ownership ?? {}}
          holds={result?.Access}
          refresh={refresh}
        />
      )}
    </Panel>
  );
}
