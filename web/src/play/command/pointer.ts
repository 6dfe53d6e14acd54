// What a drag and a click on the world mean to a player who commands walkers.
import { Vector3 } from "three";
import type { Drag } from "../../draw/gestures";
import type { Scenery } from "../../draw/scenery";
import type { Thing } from "../../world/thing";
import { type Game, picksInWorld } from "../game";
import { isDoubleTap } from "../presses";
import type { Box } from "./command";

/** The things that are drawn with their feet, middle or head in a box of the page. */
function thingsIn({ left, top, width, height }: Box, things: Thing[], scenery: Scenery): Thing[] {
  const page = scenery.canvas.getBoundingClientRect();
  const point = new Vector3();
  const holds = ({ walk, rig, scale }: Thing, share: number) => {
    if (!scenery.project(point.set(walk.x, walk.y + share * scale * (rig?.model.bounds.max.y ?? 0), walk.z))) return false;
    const [x, y] = [page.left + point.x * page.width - left, page.top + point.y * page.height - top];
    return x >= 0 && x <= width && y >= 0 && y <= height;
  };
  return things.filter((thing) => scenery.isInSight(thing) && [0, 0.5, 1].some((share) => holds(thing, share)));
}

/** Begins a box where a drag began, unless that drag is for turning the camera. */
export function beginBox(game: Game, scenery: Scenery, from: PointerEvent): Drag | undefined {
  const { command } = game;
  const busy = game.placing.peek() || game.pointing.peek() || picksInWorld(game.panel.peek()) || command.draft.peek();
  if (busy || from.button !== 0 || !game.session.player.peek() || !(from.shiftKey || command.active.peek())) return undefined;
  const boxTo = (to: PointerEvent): Box => ({
    left: Math.min(from.clientX, to.clientX),
    top: Math.min(from.clientY, to.clientY),
    width: Math.abs(to.clientX - from.clientX),
    height: Math.abs(to.clientY - from.clientY),
  });
  command.box.value = boxTo(from);
  return {
    // Escape takes the box away while the pointer is still down.
    move(to) {
      command.box.value &&= boxTo(to);
    },
    end(to) {
      const kept = command.box.peek();
      command.box.value = undefined;
      if (!kept || !to) return;
      const own = [...game.view.things.values()].filter(command.selection.accepts);
      const none = "None of your walkers is in that box. Drag round some that you have built.";
      command.select(thingsIn(boxTo(to), own, scenery), from.shiftKey || command.adding.peek(), none);
      if (command.wantsPlace) game.startCommanding();
    },
  };
}

/** Returns whether the click was meant for the walkers. `isFloor` says whether a level face can be walked to. */
export function tapCommands(game: Game, scenery: Scenery, event: PointerEvent, isFloor: (point: Vector3) => boolean): boolean {
  const { command } = game;
  const { selection } = command;
  if (!command.active.peek()) return false;
  if (isDoubleTap(event)) return true;
  const choosing = !command.draft.peek() && (!command.wantsPlace || event.shiftKey || command.adding.peek());
  const walker = choosing ? scenery.pick(event.clientX, event.clientY)?.thing : undefined;
  if (walker && selection.accepts(walker)) {
    command.toggle(walker);
    return true;
  }
  if (!command.wantsPlace) return false;
  // One who holds Shift has missed a walker, and does not mean to send the rest there.
  if (choosing && event.shiftKey) return true;
  // A click in the midst of a crowd means the ground there, and one on a wall or a roof the ground beneath.
  const hit = scenery.pick(event.clientX, event.clientY, ({ moves }) => !moves);
  if (!hit) return true;
  const { point } = hit;
  command.point(!hit.thing || (hit.level && isFloor(point)) ? point : point.setY(game.view.ground.heightAt(point.x, point.z)));
  return true;
}
