// What is always on the screen: where the player is, the map, notices, and what can be done on the spot.
import { RotateCcw, RotateCw } from "lucide-preact";
import { Fragment } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Vector3 } from "three";
import { drawMinimap } from "../draw/minimap";
import type { Scenery } from "../draw/scenery";
import { sentenceOf } from "../net/http";
import { type Placing, TURN_DEGREES, type Verdict } from "../play/placing";
import { isRepeatedPress } from "../play/presses";
import type { Claim } from "../protocol/actions";
import { nameOf } from "../protocol/entities";
import { GROUP_PREFIX, withoutPrefix } from "../protocol/player-groups";
import { useBeat, useGame } from "./hooks";
import { Button, Check, IconButton, useSettled } from "./parts";

const MAP_PIXELS = 296;
const MAP_EVERY_MS = 250;
/** What is true of a ghost's spot changes with what others build and claim. */
export const REVIEW_EVERY_MS = 1000;
const VERDICT_LOOKS = { refusal: "problem", warning: "caution", note: "faint" };

export function landName(claim: Claim | undefined, me?: string): string {
  if (!claim) return "Unclaimed land";
  if (claim.Owner.startsWith("agent:")) return `Land of ${claim.OwnerName}`;
  return claim.Owner === "world"
    ? "The common"
    : claim.Owner === me
      ? "Your land"
      : `${withoutPrefix(claim.OwnerName)}’s land${claim.Owner.startsWith(GROUP_PREFIX) ? " (a group)" : ""}`;
}

export function Whereabouts() {
  const { session, view, steering } = useGame();
  useBeat(400);
  const { x, z } = steering.focus;
  const world = session.world.value;
  return (
    <header class="card whereabouts">
      <h1>
        <bdi>{world?.Name ?? "Throng"}</bdi>
      </h1>
      {session.connection.live.value ? (
        <p>
          <bdi>{landName(view.claims.on(view.ground.chunkAt(x, z)), session.player.value?.Owner)}</bdi> · {Math.round(x)},{" "}
          {Math.round(z)}
        </p>
      ) : (
        <p class="waiting">Connecting…</p>
      )}
    </header>
  );
}

export function Minimap({ scenery }: { scenery: Scenery }) {
  const game = useGame();
  const canvas = useRef<HTMLCanvasElement>(null);
  const everyMs = Math.max(MAP_EVERY_MS, game.quality.idle.frameMs);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    const timer = setInterval(() => pen && !document.hidden && drawMinimap(pen, game.view, scenery, game.survey.plotOn), everyMs);
    return () => clearInterval(timer);
  }, [game, scenery, everyMs]);
  const go = ({ offsetX, offsetY, currentTarget }: MouseEvent & { currentTarget: HTMLCanvasElement }) => {
    const point = new Vector3(offsetX, 0, offsetY).divideScalar(currentTarget.clientWidth / 2).sub(new Vector3(1, 0, 1));
    point.multiplyScalar(scenery.sightMeters).add(scenery.focus);
    point.setY(game.view.ground.heightAt(point.x, point.z) || 0);
    if (!game.command.wantsPlace) void game.steering.goTo(point);
    else if (!isRepeatedPress()) game.command.point(point);
  };
  return (
    <canvas
      ref={canvas}
      class="minimap"
      width={MAP_PIXELS}
      height={MAP_PIXELS}
      aria-label="Map. Click a place to go there."
      onClick={go}
    />
  );
}

/** It comes up about where the button that began the upgrades was. */
function StopUpgrading() {
  const { upgrades } = useGame();
  const settled = useSettled();
  return (
    <button type="button" aria-disabled={!settled} onClick={() => settled && upgrades.stop()}>
      Stop upgrading
    </button>
  );
}

export function Notices() {
  const { notices, session, upgrades } = useGame();
  const tally = upgrades.tally.value;
  return (
    <div class="notices" role="status" aria-label="Notices">
      {session.world.value && !session.connection.live.value && <p>The connection was lost. Reconnecting…</p>}
      {tally && (
        <>
          <p>
            Upgrading to the new <bdi>{tally.name}</bdi>… {tally.total > 0 && `${tally.tried} of ${tally.total}`}
          </p>
          <StopUpgrading />
        </>
      )}
      {notices.shown.value.map((notice) => (
        <Fragment key={notice.text}>
          <button type="button" class={notice.kind} onClick={() => notices.dismiss(notice)}>
            {notice.text}
          </button>
          {notice.remedy && (
            <button type="button" class="remedy" onClick={() => notices.accept(notice)}>
              {notice.remedy.label}
            </button>
          )}
        </Fragment>
      ))}
    </div>
  );
}

export function UseHint() {
  const game = useGame();
  useBeat(300);
  const cancel = () => {
    game.pointing.value = undefined;
  };
  if (game.pointing.value)
    return (
      <p class="card hint">
        Point in the world to choose. <Button onClick={cancel}>Cancel</Button>
      </p>
    );
  const thing = game.talk.prompts.value.length === 0 ? game.usable() : undefined;
  if (!thing) return null;
  const { Verb, Hint } = thing.entity.Components.interactable ?? {};
  return (
    <button type="button" class="card hint" onClick={() => game.use(thing)}>
      <kbd>E</kbd>
      <span>
        <strong>
          <bdi>{Verb || "Use"}</bdi> · <bdi>{nameOf(thing.entity)}</bdi>
        </strong>
        {Hint && <small>{Hint}</small>}
      </span>
    </button>
  );
}

export function VerdictLine({ verdict: { kind, text }, otherwise }: { verdict: Verdict; otherwise: string }) {
  return <p class={VERDICT_LOOKS[kind]}>{(kind === "refusal" ? sentenceOf(text) : text) || otherwise}</p>;
}

export function PlacingBar({ placing }: { placing: Placing }) {
  const game = useGame();
  const confirm = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => confirm.current?.focus(), []);
  const beats = useBeat(REVIEW_EVERY_MS);
  useEffect(() => void placing.review(), [placing, beats]);
  const levels = placing.levels.value;
  const chooseLevelling = (on: boolean) => {
    placing.chooseLevelling(on);
    confirm.current?.focus(); // in a field, the keys that turn and undo would do nothing
  };
  const stop = () => {
    game.placing.value = undefined;
  };
  return (
    <section class="card placing" aria-label="Placing">
      {levels !== undefined && <Check label="Level the site" checked={levels} onChange={chooseLevelling} />}
      <div class="row">
        <strong>
          <bdi>{placing.what.name}</bdi> <small>{placing.yaw.value}°</small>
        </strong>
        <IconButton icon={RotateCcw} label="Turn left (R)" repeats onClick={() => placing.turn(TURN_DEGREES)} />
        <IconButton icon={RotateCw} label="Turn right (Shift R)" repeats onClick={() => placing.turn(-TURN_DEGREES)} />
        <button type="button" ref={confirm} class="primary" onClick={() => game.confirmPlacing()}>
          {placing.what.entityId ? "Put here" : "Build here"}
        </button>
        <Button onClick={stop}>Done</Button>
      </div>
      <VerdictLine verdict={placing.verdict.value} otherwise="Point at the ground to choose the spot." />
    </section>
  );
}
