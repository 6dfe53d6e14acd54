// Keeping an account, and leaving none open: two tabs, an operator, lost answers, a cut connection and two realms.
import assert from "node:assert/strict";
import { after } from "node:test";
import { Program } from "../program";
import { Server } from "../server";
import { DESKTOP, outing, PHONE, Visitor } from "../visitor";

const SHARED = ["Cluster.Token=between-us", "World.StartingCatalogue=Minimal", "World.ViewRadiusChunks=2"];
const HOST = ["Cluster.Realm=north", "Cluster.Embedded=true", "Cluster.Listen=127.0.0.1:0", ...SHARED];
const SMALL = { ...DESKTOP, deviceScaleFactor: 0.1 };
const PASSPHRASE = "a long way round";

const isPlaying = (who: Visitor, name: string) => who.sees(".label .name", name).then(() => who.button("You").waitFor());

async function signOut(who: Visitor): Promise<void> {
  await who.open("You");
  await who.press("Sign out");
  await who.press(/Press again/);
  await who.button("Join").waitFor();
}

async function signIn(who: Visitor, name: string): Promise<void> {
  await who.press("Sign in");
  await who.fill("Name", name);
  await who.fill("Passphrase", PASSPHRASE);
  await who.press("Enter");
}

async function travel(who: Visitor, from: string, to: string): Promise<void> {
  await who.press(`Realm: ${from}`);
  await who.press(`Travel to ${to}`);
  await who.button(`Realm: ${to}`).waitFor();
  await isPlaying(who, "ada");
}

async function hasDevices(who: Visitor, count: number): Promise<void> {
  await who.open("You");
  await who.page.waitForFunction((n) => document.querySelectorAll("[aria-label=Devices] li").length === n, count);
}

outing("accounts", HOST, ({ server: north, step, visit }) => {
  let south: Server;
  let ada: Visitor;
  let phone: Visitor;
  after(() => south?.remove());

  step("a Join whose answer was lost is retried by that browser, and by no other", async () => {
    [ada, phone] = [await visit(SMALL), await visit(PHONE)];
    await ada.sees(".welcome", "3 to 24 characters");
    await ada.page.route("**/api/accounts", (route) => route.fetch().then(() => route.abort("connectionreset")), { times: 1 });
    await ada.fill("Name", "ada");
    await ada.press("Join");
    await ada.page.locator(".welcome .problem").waitFor();
    await phone.fill("Name", "ada");
    await phone.press("Join");
    await phone.sees(".welcome .problem", /taken/);
    await ada.page.reload();
    await ada.join("ada");
  });

  step("Near stays chosen while A walks, and a watcher's phone shows the chat", async () => {
    const [hearers, { x }] = [ada.page.getByLabel("Who hears"), await ada.place()];
    await hearers.focus();
    await hearers.selectOption("Local");
    await ada.page.keyboard.down("a");
    while ((await ada.place()).x === x) await ada.page.waitForTimeout(100);
    await ada.page.keyboard.up("a");
    await ada.say("psst");
    await ada.sees(".chat p", "nearby psst");
    await hearers.selectOption("Public");
    await ada.say("hello all");
    await phone.sees(".chat p", "hello all");
  });

  step("a kick and a ban cost no account, and a ban's reason outlasts a reload", async () => {
    north.admin("kick", "ada");
    await ada.sees(".welcome", "The operator has closed");
    await ada.press("Come back");
    await isPlaying(ada, "ada");
    north.admin("ban", "ada", "--reason", "for litter");
    await ada.sees(".welcome", "for litter");
    await ada.page.reload();
    await ada.sees(".welcome", "for litter");
    north.admin("unban", "ada");
    await ada.press("Come back");
    await isPlaying(ada, "ada");
  });

  step("an owner is told to set a passphrase, and changing it takes the old one", async () => {
    await ada.open("Land");
    await ada.press("Nearest free plot");
    await ada.press("Claim 1 plot");
    await ada.press("Set a passphrase");
    await ada.fill("New passphrase", PASSPHRASE);
    await ada.press("Set");
    await ada.page.locator(".at-risk").waitFor({ state: "detached" });
    await ada.fill("Current passphrase", "a wrong guess");
    await ada.fill("New passphrase", "somebody else's");
    await ada.press("Set");
    await ada.sees(".panel .problem", "not your current passphrase");
  });

  step("a second device appears in the open list, and has the first steps that were done", async () => {
    await signIn(phone, "ada");
    await phone.sees(".first-steps [aria-current=step]", "Put something on it");
    await hasDevices(ada, 2);
  });

  step("travelling adds no device, and the other device sees the character go and return", async () => {
    const nats = (await north.logs(/nats:\/\/[\d.:]+/))[0];
    south = new Server("World.Terrain=Flat", "Cluster.Realm=south", `Cluster.Url=${nats}`, ...SHARED);
    await south.start();
    await travel(ada, "north", "south");
    await phone.sees(".welcome", "Your character is in the realm south");
    await travel(ada, "south", "north");
    await isPlaying(phone, "ada");
    await hasDevices(ada, 2);
    await phone.page.close();
  });

  step("signing out leaves nothing private, and nobody in the other realm, where the passphrase works", async () => {
    const bob = await Program.join(north, "bob");
    await bob.must({ action: "say", Scope: "Direct", To: "ada", Text: "a secret" });
    await ada.sees(".chat p", "a secret");
    await signOut(ada);
    assert.doesNotMatch((await ada.page.locator("body").textContent()) ?? "", /a secret/);
    await ada.page.goto(south.url);
    await ada.sees(".welcome", "ada has been signed out");
    await signIn(ada, "ada");
    await ada.press("Follow");
    await isPlaying(ada, "ada");
    await ada.page.close();
  });

  step("two tabs keep two names, and a dead token in one costs the other nothing across a cut connection", async () => {
    const browser = await ada.page.context().browser()?.newContext(SMALL);
    assert.ok(browser);
    const [one, two] = [new Visitor(await browser.newPage()), new Visitor(await browser.newPage())];
    for (const tab of [one, two]) await tab.page.goto(south.url);
    await one.join("cyd");
    await two.join("dee");
    await one.page.reload();
    await one.open("You");
    await one.sees(".panel h2", "cyd");
    await one.button("Play as dee").waitFor();
    await south.stop("SIGKILL");
    await one.sees(".whereabouts", "Connecting");
    await one.page.route("**/world", (route) => route.abort("connectionrefused"));
    await south.start();
    south.admin("reset-token", "cyd");
    await one.page.unroute("**/world");
    await one.sees(".welcome", "cyd has been signed out");
    await two.page.reload();
    await two.say("/tell cyd still there?");
    await two.isTold(/cyd is away/);
    assert.deepEqual([...one.faults, ...two.faults], []);
    await browser.close();
  });
});
