// Makes a two-storey house in the studio with the mouse alone. Like a person, it aims by the outline of what is picked.
import assert from "node:assert/strict";
import { Vector2 } from "three";
import type { Visitor } from "./visitor";

/** The corners of each face, by the bits of their index: X, then Y, then Z is high. */
const FACES = { top: [2, 3, 6, 7], front: [4, 5, 6, 7] } as const;

/** A hand on the mouse, over the studio's picture. */
export class Hand {
  constructor(private readonly who: Visitor) {}

  /** Waits until the picture has caught up, and returns where it is on the page. */
  private async picture() {
    return this.who.page.evaluate(async () => {
      for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
      const { x, y, width, height } = document.querySelector(".turntable")?.getBoundingClientRect() ?? new DOMRect();
      return { x, y, width, height, outline: document.querySelector(".overlay .outline")?.getAttribute("d") ?? "" };
    });
  }

  tool(name: string): Promise<void> {
    return this.who.press(name, this.who.page.locator(".toolbar"));
  }

  pickInList(id: string): Promise<void> {
    return this.who.panel.getByRole("option", { name: id, exact: true }).first().click();
  }

  /** A point of the page, from the picture's middle in shares of its height. */
  async spot(right: number, down: number): Promise<Vector2> {
    const { x, y, width, height } = await this.picture();
    return new Vector2(x + width / 2 + right * height, y + height / 2 + down * height);
  }

  /** Returns a function from shares across and along a face of the one part that is picked, to a point of the page. */
  async face(name: keyof typeof FACES): Promise<(across: number, along: number) => Vector2> {
    const { x, y, outline } = await this.picture();
    const points = [...outline.matchAll(/(-?[\d.]+) (-?[\d.]+)/g)].map(([, a, b]) => new Vector2(x + Number(a), y + Number(b)));
    // The outline goes round the back and then round the front.
    const [a, b, c, d] = FACES[name].map((corner) => points[[0, 1, 3, 2, 5, 6, 8, 7][corner] ?? 0]);
    assert.ok(a && b && c && d, "nothing is outlined");
    return (across, along) => a.clone().lerp(b, across).lerp(c.clone().lerp(d, across), along);
  }

  async knob(handle: string): Promise<Vector2> {
    await this.picture();
    const box = await this.who.page.locator(`[data-handle="${handle}"] circle`).boundingBox();
    assert.ok(box);
    return new Vector2(box.x + box.width / 2, box.y + box.height / 2);
  }

  click({ x, y }: Vector2): Promise<void> {
    return this.who.page.mouse.click(x, y);
  }

  /** `meanwhile` is run before the button is let go. */
  async drag(from: Vector2, to: Vector2, button: "left" | "right" = "left", meanwhile?: () => Promise<unknown>): Promise<void> {
    const { mouse } = this.who.page;
    await mouse.move(from.x, from.y);
    await mouse.down({ button });
    await mouse.move(to.x, to.y);
    await meanwhile?.();
    await mouse.up({ button });
  }

  /** Tips the view by some pixels, towards looking straight down. */
  async tilt(pixels: number): Promise<void> {
    const from = await this.spot(0, 0);
    await this.drag(from, from.clone().setY(from.y + pixels), "right");
  }
}

/**
 * Begins with a new design in the open studio, and leaves the house unsaved. It has a doorway in the front, +Z, and stairs
 * that rise towards the back. `look` is called after each stage.
 */
export async function makeHouse(who: Visitor, look?: (stage: string) => Promise<unknown>): Promise<void> {
  const hand = new Hand(who);
  await hand.tool("Remove");
  await hand.tool("Floor");
  await hand.drag(await hand.spot(-0.36, 0.05), await hand.spot(0.44, 0.19), "left", async () => look?.("floor"));
  const floor = await hand.face("top");

  await hand.tool("Stairs");
  await hand.drag(floor(0.5, 0.75), floor(0.5, 0.3));

  // The far walls come first, so that nothing hides a wall while its windows are cut.
  const walls = [
    { from: floor(0, 0), to: floor(1, 0), windows: [0.25, 0.75] },
    { from: floor(1, 0), to: floor(1, 1), windows: [0.5] },
    { from: floor(0, 0), to: floor(0, 1), windows: [0.3, 0.75] },
    { from: floor(0, 1), to: floor(1, 1), windows: [0.8] },
  ];
  for (const { from, to, windows } of walls) {
    await hand.tool("Wall");
    await hand.drag(from, to);
    const wall = await hand.face("front");
    await hand.tool("Window");
    for (const across of windows) await hand.click(wall(across, 0.55));
  }
  const frontWall = await who.page.getByLabel("Id", { exact: true }).inputValue();
  await look?.("storey");

  await hand.tool("Pick all");
  await hand.tool("Repeat");
  await look?.("repeat");
  await who.press("Make copies");

  await hand.pickInList(frontWall);
  const doorway = (await hand.face("front"))(0.5, 0.4);
  await hand.tool("Doorway");
  await hand.click(doorway);

  // From above, the upper storey's copy of the stairs is taken away, and its floor is opened over the lower flight.
  await hand.tilt(150);
  await hand.tool("Move");
  await hand.pickInList("floor_2");
  const middle = (await hand.face("top"))(0.5, 0.45);
  await hand.click(middle);
  await who.sees(".sheet", "10 parts are picked");
  await hand.tool("Remove");
  await hand.tool("Doorway");
  await who.page.mouse.move(middle.x, middle.y);
  await who.sees(".figures", "A stairwell");
  await look?.("stairwell");
  await hand.click(middle);
  await hand.tilt(-150);

  await hand.tool("Roof");
  await look?.("roof");
}
