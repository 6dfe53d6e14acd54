// All that lies over the world, and the keys that open and close it.
import {
  Backpack,
  Bot,
  CircleQuestionMark,
  Hammer,
  Handshake,
  LandPlot,
  type LucideIcon,
  PencilRuler,
  ScanEye,
  UserRound,
  UsersRound,
} from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Scenery } from "../draw/scenery";
import { isTyping } from "../play/controls";
import type { Game, Panel } from "../play/game";
import { BrushBar } from "./brush";
import { Chat } from "./chat";
import { CommandBar, SelectionBox } from "./command";
import { OpenDialog } from "./dialog";
import { AtRisk, FirstSteps } from "./first-steps";
import { useGame, useKeys } from "./hooks";
import { Minimap, Notices, PlacingBar, UseHint, Whereabouts } from "./hud";
import { MachinePanel } from "./machine/machine";
import { Account } from "./panels/account";
import { Agents } from "./panels/agents";
import { ArrangementPanel } from "./panels/arrangement";
import { Bag } from "./panels/bag";
import { Catalogue } from "./panels/catalogue";
import { Groups } from "./panels/groups";
import { Help } from "./panels/help";
import { Inspector } from "./panels/inspector";
import { Land } from "./panels/land";
import { Nearby } from "./panels/nearby";
import { RealmCard, RealmPicker } from "./panels/realms";
import { focusWorld } from "./parts";
import { Prompts } from "./prompts";
import { Studio } from "./studio/studio";
import { Welcome } from "./welcome";

/** All are panels but for commanding, which has a bar. */
type Docked = Exclude<Panel["name"], "inspector" | "machine" | "realms" | "arrangement"> | "command";

/** A watcher is offered only those that are `open`. */
const DOCK: { name: Docked; label: string; key: string; icon: LucideIcon; open?: boolean }[] = [
  { name: "nearby", label: "Nearby", key: "n", icon: ScanEye, open: true },
  { name: "bag", label: "Bag", key: "i", icon: Backpack },
  { name: "build", label: "Build", key: "b", icon: Hammer },
  { name: "land", label: "Land", key: "l", icon: LandPlot },
  { name: "groups", label: "Groups", key: "p", icon: Handshake },
  { name: "studio", label: "Studio", key: "m", icon: PencilRuler },
  { name: "agents", label: "Agents", key: "g", icon: Bot },
  { name: "command", label: "Crowd", key: "c", icon: UsersRound },
  { name: "account", label: "You", key: "y", icon: UserRound },
  { name: "help", label: "Help", key: "h", icon: CircleQuestionMark, open: true },
];

const PANELS = {
  nearby: Nearby,
  bag: Bag,
  build: Catalogue,
  land: Land,
  groups: Groups,
  studio: Studio,
  agents: Agents,
  account: Account,
  help: Help,
  realms: RealmPicker,
  arrangement: ArrangementPanel,
};

const docked = (game: Game) => DOCK.filter(({ open }) => open || game.session.player.value);

/** A panel may hide the bar, so commanding counts as shown only with none open. */
const isShown = ({ panel, command }: Game, name: Docked) => (panel.value?.name ?? (command.active.value && "command")) === name;

function toggle(game: Game, name: Docked): void {
  if (name !== "command") game.open(isShown(game, name) ? undefined : { name });
  else if (isShown(game, name)) game.command.close();
  else game.startCommanding();
}

/** Escape leaves the chat's field, and that is its one step. */
const isChatting = ({ target }: KeyboardEvent) => target instanceof Element && target.closest(".chat") !== null;

function press(game: Game, event: KeyboardEvent): void {
  // In the editor, Escape is what lets Tab out.
  if (event.key === "Escape" && !(event.target instanceof Element && event.target.matches(".code"))) {
    if (game.command.box.peek()) game.command.box.value = undefined;
    else if (game.pointing.peek()) game.pointing.value = undefined;
    else if (game.placing.peek()) game.placing.value = undefined;
    else if (game.brush.peek()?.halt()) return;
    else if (game.panel.peek() || (game.brush.peek() && !isChatting(event))) game.open(undefined);
    else if (!event.repeat && !isChatting(event)) game.command.backOut();
  }
  const entry = !isTyping(event) && !event.repeat && docked(game).find(({ key }) => key === event.key.toLowerCase());
  if (entry) toggle(game, entry.name);
}

function Dock() {
  const game = useGame();
  return (
    <nav class="card dock" aria-label="Panels">
      {docked(game).map(({ name, label, key, icon: Icon }) => (
        <button
          type="button"
          key={name}
          title={`${label} (${key.toUpperCase()})`}
          aria-pressed={isShown(game, name)}
          onClick={({ detail: clicks }) => {
            // After a click the keys are the world's again, or Enter would open this panel and not the chat.
            if (clicks > 0) focusWorld();
            toggle(game, name);
          }}
        >
          <Icon />
          {label}
        </button>
      ))}
    </nav>
  );
}

function OpenPanel() {
  const panel = useGame().panel.value;
  if (!panel) return null;
  if (!("entityId" in panel)) {
    const Shown = PANELS[panel.name];
    return <Shown />;
  }
  const Shown = panel.name === "inspector" ? Inspector : MachinePanel;
  return <Shown key={panel.entityId} entityId={panel.entityId} />;
}

export function App({ scenery }: { scenery: Scenery }) {
  const game = useGame();
  const { player, world, elsewhere } = game.session;
  useKeys((event) => press(game, event));
  useEffect(() => {
    document.title = world.value?.Name ?? "Throng";
  }, [world.value]);
  return (
    <>
      <SelectionBox />
      <div class="corner">
        <Whereabouts />
        <RealmCard />
        {player.value ? <FirstSteps /> : world.value && !elsewhere.value && <Welcome />}
        <AtRisk />
      </div>
      <Minimap scenery={scenery} />
      <Notices />
      <div class="foot">
        <Prompts />
        {game.placing.value ? <PlacingBar placing={game.placing.value} /> : <UseHint />}
        {game.brush.value && <BrushBar brush={game.brush.value} />}
        {game.command.active.value && <CommandBar scenery={scenery} />}
      </div>
      <Chat />
      <Dock />
      <OpenPanel />
      <OpenDialog />
    </>
  );
}
