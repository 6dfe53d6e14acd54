// The frame loop: it moves the player and the camera, and draws as often as the chosen quality allows.
import { computed, effect } from "@preact/signals";
import { Labels } from "../draw/labels";
import { Pins } from "../draw/pins";
import type { Scenery } from "../draw/scenery";
import { Controls } from "./controls";
import type { Game } from "./game";

/** The player counts as busy for this long after doing something. */
const BUSY_MS = 600;
const LIFT_MS = 120;

export function runFrames(game: Game, scenery: Scenery, labelLayer: HTMLElement): void {
  const { view, steering, session, survey, command, arrangement } = game;
  const controls = new Controls(game, scenery);
  const labels = new Labels(labelLayer, view, scenery);
  const pins = new Pins(labelLayer, view.ground, scenery);
  session.connection.on("chat", ({ Scope, From, Entity, Text }) => {
    if (Entity || Scope === "Public" || Scope === "Local") labels.say(Entity ?? From, Text);
    stale = true;
  });
  session.connection.on("world_bootstrap", () => scenery.reset());
  /** Whether the player has changed what is shown, and so should not wait for the next frame at rest. */
  let stale = true;
  const earthwork = computed(() => (game.brush.value ?? game.placing.value)?.earthwork.value);
  const ghost = computed(() => (game.brush.value ?? game.placing.value)?.ghost.value);
  session.connection.on("terrain_update", () => controls.touch());
  effect(() => {
    void [view.claims.all.value, survey.chosen.value, game.playerGroups.joined.value];
    scenery.markPlots(survey.plotOn, game.panel.value?.name === "land");
  });
  effect(() => {
    void [view.claims.all.value, survey.chosen.value, game.selected, ghost.value, earthwork.value, game.qualityName.value];
    stale = true;
  });
  effect(() => {
    const [order, targets] = [command.inspected.value, command.marches.targets.value];
    void [command.selection.size.value, arrangement.picked.size.value];
    scenery.plan = {
      selected: game.panel.value?.name === "arrangement" ? arrangement.pieces() : command.selection.things,
      targets: order && !order.Routine ? order.Places : targets,
      routine: command.draft.value ?? (order?.Routine ? order : command.marches.routine.value),
    };
    stale = true;
  });

  /** Tells whatever drives the page that a pixel does not yet stand for the place that it will. */
  const markGliding = (gliding: boolean) => scenery.canvas.toggleAttribute("data-gliding", gliding);
  let [steppedAtMs, drawnAtMs] = [0, 0];
  let drawnWith = game.quality.busy;
  requestAnimationFrame(function frame(nowMs) {
    requestAnimationFrame(frame);
    const ticks = view.clock.at(nowMs);
    controls.advance(nowMs, nowMs - steppedAtMs);
    steering.advance(ticks, nowMs, nowMs - steppedAtMs);
    scenery.orbit.glide(nowMs - steppedAtMs);
    const toLift = (game.pointing.peek() ? 0 : Math.max(0, ...game.covers.values()) / 2) - scenery.liftPixels;
    scenery.liftPixels += toLift * (1 - Math.exp((steppedAtMs - nowMs) / LIFT_MS));
    steppedAtMs = nowMs;

    const { quality, selected } = game;
    const gliding = steering.focus.distanceTo(scenery.focus) > 0.01 || Boolean(scenery.orbit.bound) || Math.abs(toLift) > 1;
    if (gliding) {
      controls.touch();
      markGliding(true);
    }
    const effort = nowMs - controls.touchedAtMs < BUSY_MS ? quality.busy : quality.idle;
    // The first frame at rest may be finer than the last, so it does not wait either.
    if (nowMs - drawnAtMs < (stale || effort !== drawnWith ? quality.busy : effort).frameMs) return;
    [stale, drawnWith] = [false, effort];
    const moment = { ticks, nowMs, elapsedMs: nowMs - drawnAtMs };
    drawnAtMs = nowMs;
    scenery.focus.copy(steering.focus);
    scenery.marks.showSelected(selected);
    scenery.marks.showGoal(steering.goal);
    scenery.marks.showGhost(ghost.peek());
    scenery.earthworks.show(earthwork.peek());
    scenery.draw(moment, quality, effort.pixelRatio, steering.body);
    labels.update(moment, selected);
    pins.update();
    markGliding(gliding);
  });
}
