// What keys, clicks and touches on the world mean.
import { listenForGestures } from "../draw/gestures";
import type { Scenery } from "../draw/scenery";
import type { Thing } from "../world/thing";
import { beginStroke, pointBrush } from "./brushing";
import { beginBox, tapCommands } from "./command/pointer";
import type { Game } from "./game";
import { followLayout } from "./keys";
import { TURN_DEGREES } from "./placing";
import { isDoubleTap, isRepeatedPress } from "./presses";

/** Dragging by this many pixels a second is what an arrow key does. */
const KEY_PIXELS_PER_SECOND = 320;
const ZOOM_PER_SECOND = 3;
const HELD_KEYS = /^(Key[WASD]|Arrow\w+|Equal|Minus)$/;

const isInField = ({ target }: Event) => target instanceof Element && target.closest("input, textarea, select, .code") !== null;

/** It goes by its letter, as in any program, and by its place only where the layout has no Latin letters. */
function isUndoKey({ ctrlKey, metaKey, shiftKey, altKey, key, code }: KeyboardEvent): boolean {
  return (ctrlKey || metaKey) && !shiftKey && !altKey && (/^[ -~]$/.test(key) ? key.toLowerCase() === "z" : code === "KeyZ");
}

/** Whether a key was meant for a field or a panel, and not for the world. */
export function isTyping(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey || isInField(event);
}

export class Controls {
  /** When the player last moved the camera or a ghost. */
  touchedAtMs = -Infinity;
  private readonly held = new Set<string>();
  private hovering?: PointerEvent;

  constructor(
    private readonly game: Game,
    private readonly scenery: Scenery,
  ) {
    listenForGestures(scenery.canvas, scenery.orbit, {
      moved: () => this.touch(),
      tap: (event) => isRepeatedPress() || this.tap(event),
      hold: ({ clientX, clientY }) => {
        const thing = scenery.pick(clientX, clientY)?.thing;
        if (thing && !game.brush.peek()) game.inspect(thing.entity.Id);
      },
      drag: (from) => {
        const brush = game.brush.peek();
        return brush ? beginStroke(brush, scenery, from) : beginBox(game, scenery, from);
      },
      twoFingersTurn: () => game.command.active.peek() || game.brush.peek() !== undefined,
      hover: (event) => {
        this.hovering = event;
        if (game.placing.peek() || game.brush.peek()) this.touch();
      },
    });
    followLayout();
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
  }

  touch(): void {
    this.touchedAtMs = performance.now();
  }

  /** Carries out what is being held down. */
  advance(nowMs: number, elapsedMs: number): void {
    const { orbit } = this.scenery;
    const axis = (more: string, less: string) => Number(this.held.has(more)) - Number(this.held.has(less));
    const [ahead, right, seconds] = [axis("KeyW", "KeyS"), axis("KeyD", "KeyA"), Math.min(elapsedMs / 1000, 0.1)];
    const pixels = KEY_PIXELS_PER_SECOND * seconds;
    orbit.drag(axis("ArrowRight", "ArrowLeft") * pixels, axis("ArrowDown", "ArrowUp") * pixels * 0.6);
    orbit.zoom(ZOOM_PER_SECOND ** (axis("Minus", "Equal") * seconds));
    this.game.steering.head(ahead || right ? orbit.heading(ahead, right) : undefined, 3 + orbit.meters / 5, nowMs);
    if (this.held.size > 0) this.touch();
    this.carryGhost();
  }

  private carryGhost(): void {
    const placing = this.game.placing.peek();
    if (placing && this.hovering) this.pointGhost(this.hovering);
    const brush = this.game.brush.peek();
    if (brush && this.hovering) pointBrush(brush, this.scenery, this.hovering);
    this.hovering = undefined;
    if (!placing || placing.pointed) return;
    const { focus, orbit } = this.scenery;
    const point = orbit
      .heading(1, 0)
      .multiplyScalar(1.5 + (placing.what.members[0]?.model.radius ?? 0))
      .add(focus);
    placing.moveTo(point.setY(this.game.view.ground.heightAt(point.x, point.z)));
  }

  /** A ghost stands on the ground, or on the level top of something built. */
  private pointGhost({ clientX, clientY }: PointerEvent): void {
    const placing = this.game.placing.peek();
    const carries = ({ entity, moves }: Thing) => !moves && !entity.Natural && entity.Id !== placing?.what.entityId;
    const hit = this.scenery.pick(clientX, clientY, carries);
    if (!placing || !hit) return;
    placing.pointed = true;
    placing.moveTo(hit.level ? hit.point : hit.point.setY(this.game.view.ground.heightAt(hit.point.x, hit.point.z)));
  }

  private tap(event: PointerEvent): void {
    const { game } = this;
    if (game.placing.peek()) {
      this.pointGhost(event);
      // A finger cannot hover, so its tap only moves the ghost.
      if (event.pointerType === "mouse") void game.confirmPlacing();
      return;
    }
    const brush = game.brush.peek();
    if (brush) {
      if (pointBrush(brush, this.scenery, event) && event.pointerType === "mouse") brush.apply();
      return;
    }
    if (!game.pointing.peek() && tapCommands(game, this.scenery, event, (point) => this.isFloor(point))) return;
    const surveying = game.panel.peek()?.name === "land";
    const hit = this.scenery.pick(event.clientX, event.clientY, () => !surveying);
    const point = game.pointing.peek();
    if (!hit) return;
    if (point) point(hit);
    else if (surveying) game.survey.toggle(game.view.ground.chunkAt(hit.point.x, hit.point.z));
    else if (hit.thing && game.panel.peek()?.name === "arrangement") isDoubleTap(event) || game.arrangement.toggle(hit.thing);
    else if (hit.thing && !(hit.level && this.isFloor(hit.point))) game.inspect(hit.thing.entity.Id);
    else void game.steering.goTo(hit.point);
  }

  /** A floor, a road or a deck is walked to. A roof or the top of a crate is not. */
  private isFloor({ x, y, z }: { x: number; y: number; z: number }): boolean {
    const { ground } = this.game.view;
    const nearTerrain = y < Math.max(ground.heightAt(x, z), 0) + 0.5;
    const deck = ground.surfaceAt(x, z, y + 0.2) > y - 0.2 && ground.underfoot;
    return nearTerrain || Boolean(deck && (deck.entity.Type === "road" || y < this.scenery.focus.y + 0.5));
  }

  /** Where something else is being edited, the key is taken to be meant for that. */
  private undo(event: KeyboardEvent): void {
    const { panel, command, session, undoing } = this.game;
    const editing = ["studio", "machine"].includes(panel.peek()?.name ?? "") || command.draft.peek() || isInField(event);
    if (editing || event.defaultPrevented || !session.player.peek()) return;
    event.preventDefault();
    this.game.brush.peek()?.halt();
    if (!event.repeat) void undoing.undo();
  }

  private press(event: KeyboardEvent): void {
    if (isUndoKey(event)) this.undo(event);
    if (isTyping(event)) return;
    const inPanel = event.target instanceof Element && event.target.closest(".panel") !== null;
    // In a panel the arrows scroll.
    if (HELD_KEYS.test(event.code) && !(inPanel && event.code.startsWith("Arrow"))) this.held.add(event.code);
    else if (event.code === "KeyR") this.game.placing.peek()?.turn(event.shiftKey ? -TURN_DEGREES : TURN_DEGREES);
    else if (event.code === "KeyE" && !event.repeat) this.game.use();
  }
}
