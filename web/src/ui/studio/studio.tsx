// The design studio: a live picture and the review on one side, and the design's fields on the other.
import { FilePlus2, Redo2, Undo2 } from "lucide-preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { SaveOptions } from "../../play/saving";
import { Modeller } from "../../play/studio/modeller";
import { TextField } from "../fields";
import { useAttempt, useGame } from "../hooks";
import { Button, IconButton, Panel, SureButton, Tabs } from "../parts";
import { AbilitiesTab } from "./abilities";
import { IncludesTab, ScriptsTab, SurfacesTab } from "./attachments";
import { JsonTab } from "./json";
import { PartsTab } from "./part";
import { Findings } from "./review";
import { Toolbar, ToolChoices } from "./tools";
import { Viewport } from "./viewport";

const TABS = { Abilities: AbilitiesTab, Surfaces: SurfacesTab, Includes: IncludesTab, Scripts: ScriptsTab, JSON: JsonTab };
const TAB_NAMES = ["Parts", ...(Object.keys(TABS) as (keyof typeof TABS)[])] as const;

type TabName = (typeof TAB_NAMES)[number];

function SaveButtons({ disabled }: { disabled: boolean }) {
  const game = useGame();
  const attempt = useAttempt();
  const { saving } = game;
  const { design, origin } = game.bench.draft;
  const save = async (how?: SaveOptions) => {
    const id = await attempt(saving.save(how));
    if (id) game.view.library.forget(id);
    return id;
  };
  return (
    <fieldset class="chips" disabled={disabled}>
      <Button kind="primary" onClick={() => save()}>
        Save
      </Button>
      <Button onClick={() => save({ asCopy: true })}>Save as</Button>
      <Button onClick={() => save().then((id) => (id ? game.startPlacing(id) : undefined))}>Save and build</Button>
      {design.EntityType === "character" && <Button onClick={() => save({ wear: true })}>Save and wear</Button>}
      {origin?.own && origin.Id === design.Id && <SureButton onClick={() => saving.remove(origin.Id)}>Delete</SureButton>}
    </fieldset>
  );
}

export function Studio() {
  const attempt = useAttempt();
  const { bench, notices, view } = useGame();
  const design = bench.design.value;
  const typing = bench.draft.json !== undefined;
  const [tab, showTab] = useState<TabName>("Parts");
  useLayoutEffect(() => {
    if (typing) showTab("JSON");
  }, [typing]);
  // The other tabs edit the design, so typed JSON must become the design first.
  const setTab = (name: TabName) => attempt(bench.readJson().then(() => showTab(name)));
  const modeller = useMemo(() => new Modeller(bench, notices, () => view.ground.chunkMeters / 2), [bench]);
  useLayoutEffect(() => modeller.begin(), [bench.draft.key]);
  const chooseById = (partId: string) => {
    if (!design.Parts.some(({ Id }) => Id === partId)) return;
    modeller.pick([partId]);
    setTab("Parts");
  };
  const Tab = tab === "Parts" ? undefined : TABS[tab];
  return (
    <Panel title="Studio" wide>
      <div class="stack pictured">
        <Toolbar modeller={modeller} />
        <Viewport modeller={modeller} onPick={() => setTab("Parts")} />
        <ToolChoices modeller={modeller} />
        {design.Parts.length > 0 || design.Includes?.length ? (
          <Findings design={design} onChoose={chooseById} />
        ) : (
          <div class="findings">
            <p class="finding">There are no parts yet. Begin with a floor, a wall or a shape.</p>
          </div>
        )}
      </div>
      <div class="stack worked">
        <div class="row">
          <fieldset class="row" disabled={typing}>
            <TextField label="Name" value={design.Name} onChange={(Name = "") => bench.change({ Name })} />
            <TextField
              label="Type"
              value={design.EntityType}
              suggestions={["building", "road", "container", "character"]}
              onChange={(EntityType = "") => bench.change({ EntityType })}
            />
          </fieldset>
          <IconButton
            icon={Undo2}
            label="Undo"
            repeats
            disabled={bench.earlier.value.length === 0}
            onClick={() => bench.undo()}
          />
          <IconButton icon={Redo2} label="Redo" repeats disabled={bench.later.value.length === 0} onClick={() => bench.redo()} />
          <IconButton icon={FilePlus2} label="Start a new design" onClick={() => bench.startNew()} />
        </div>
        <Tabs tabs={TAB_NAMES} chosen={tab} onChoose={setTab} />
        {/* Going back, or to another design, starts the fields afresh. */}
        <div class="sheet" key={bench.leaps.value}>
          {Tab ? <Tab /> : <PartsTab modeller={modeller} />}
        </div>
        <SaveButtons disabled={modeller.waiting.value > 0} />
      </div>
    </Panel>
  );
}
