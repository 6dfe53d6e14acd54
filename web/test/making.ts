// What a maker does in the page with things that are built, for any test to do with any design.
import type { Locator } from "playwright-core";
import type { Visitor } from "./visitor";

export interface Point {
  x: number;
  y: number;
}

/** Claims the nearest free plot, and stands on it. */
export async function settle(who: Visitor): Promise<void> {
  await who.open("Land");
  for (const label of ["Nearest free plot", "Claim 1 plot", "Go there"]) await who.press(label);
  await who.sees(".whereabouts", "Your land");
  await who.keys("Escape");
}

/** Notices lie over the world, and one that is left could be taken for the next. */
export async function dismissNotices({ page }: Visitor): Promise<void> {
  await page.locator(".notices :is(.news, .refusal)").evaluateAll((notices: HTMLElement[]) => {
    for (const notice of notices) notice.click();
  });
}

export async function buildAt(who: Visitor, design: string, points: Point[]): Promise<void> {
  for (const point of points) {
    await dismissNotices(who);
    await who.build(design, point);
  }
}

/** Opens the design of the nearest thing with a name. */
export async function openInStudio(who: Visitor, name: string): Promise<void> {
  await who.inspect(name);
  await who.press("Open in studio");
  await who.page.waitForFunction(
    (wanted) => [...document.querySelectorAll<HTMLInputElement>(".panel.wide input")].some(({ value }) => value === wanted),
    name,
  );
}

/** Saves the studio's draft, and upgrades the copies, of which there are two or more. */
export async function saveAndUpgrade(who: Visitor, name: string, copies: number): Promise<void> {
  await who.press("Save", who.panel);
  await who.isTold(`${copies} things of yours are built from an earlier ${name}.`);
  await who.button("Upgrade them all").dblclick();
  await who.isTold(`Upgraded ${copies} things to the new ${name}.`);
}

/** Demolishes the nearest thing with a name. */
export async function demolish(who: Visitor, name: string): Promise<void> {
  await who.inspect(name);
  await who.press("Demolish");
  await who.press(/Press again/);
  await who.isTold(`Demolished: ${name}.`);
}

/** Presses Ctrl Z, and waits for a notice. */
export async function undo(who: Visitor, told: string | RegExp): Promise<void> {
  await dismissNotices(who);
  await who.keys("ControlOrMeta+z");
  await who.isTold(told);
}

/** Saves the nearest thing with a name as one design with those at some points, or else with all their own nearby. */
export async function saveTogether(who: Visitor, first: string, name: string, others?: Point[]): Promise<void> {
  await who.inspect(first);
  await who.press("Save with others");
  await dismissNotices(who);
  if (!others) await who.press("Add all mine nearby");
  for (const [i, { x, y }] of (others ?? []).entries()) {
    await who.clickWorld(x, y);
    await who.sees(".panel", `${i + 2} things picked`);
  }
  await who.fill("Name of the design", name);
  await who.press("Save", who.panel);
  await who.isTold(`${name} is saved`);
}

/** The form of a setting, in the inspector that is open. */
export const setting = (who: Visitor, label: string): Locator => who.page.getByRole("form", { name: `Setting: ${label}` });

type Side = [count: number, item: string];

/** Types a deal into the last row of the shop whose inspector is open, and saves it. */
export async function fillDeal(who: Visitor, sells: Side, price: Side): Promise<void> {
  const deals = setting(who, "Deals");
  for (const [name, [count, item]] of [["Sells", sells] as const, ["for", price] as const]) {
    const side = deals.locator(".deal").last().getByRole("group", { name, exact: true });
    await side.getByLabel("Count").fill(String(count));
    await side.getByLabel("Item", { exact: true }).fill(item);
  }
  await who.press("Save", deals);
  await who.isTold("Saved: Deals.");
}

/** Takes a deal at the nearest shop with a name. `deal` is as the shop words it: "1 rope for 3 plank". */
export async function buy(who: Visitor, shop: string, deal: string): Promise<void> {
  await who.inspect(shop);
  await who.press("Trade");
  await who.press(deal, who.question);
  await who.press("Yes", who.question);
  await who.question.waitFor({ state: "detached" });
}
