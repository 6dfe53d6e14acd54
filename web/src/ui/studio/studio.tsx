// The design studio: a live picture and the review on one side, and the design's fields on the other.
import { FilePlus2, Undo2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Preview } from "../../draw/preview";
import type { SaveOptions } from "../../play/saving";
import type { Design } from "../../protocol/designs";
import { TextField } from "../fields";
import { useAttempt, useGame } from "../hooks";
import { Button, IconButton, Panel, SureButton, Tabs } from "../parts";
import { AbilitiesTab } from "./abilities";
import { IncludesTab, ScriptsTab, SurfacesTab } from "./attachments";
import { JsonTab } from "./json";
import { PartsTab } from "./part";
import { Findings } from "./review";

const TABS = { Abilities: AbilitiesTab, Surfaces: SurfacesTab, Includes: IncludesTab, Scripts: ScriptsTab, JSON: JsonTab };
const TAB_NAMES = ["Parts", ...(Object.keys(TABS) as (keyof typeof TABS)[])] as const;

type TabName = (typeof TAB_NAMES)[number];

function Turntable({ design, outlined, onChoose }: { design: Design; outlined: number; onChoose(partId: string): void }) {
  const { library } = useGame().view;
  const canvas = useRef<HTMLCanvasElement>(null);
  const choose = useRef(onChoose);
  choose.current = onChoose;
  const [preview, setPreview] = useState<Preview>();
  useEffect(() => {
    if (!canvas.current) return;
    const opened = new Preview(canvas.current, library, (partId) => choose.current(partId));
    setPreview(opened);
    return () => opened.close();
  }, [library]);
  useEffect(() => void preview?.show(design, outlined), [preview, design, outlined]);
  return <canvas ref={canvas} class="turntable" aria-label="The design. Drag to turn it, and click a part to choose it." />;
}

function SaveButtons() {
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
    <div class="chips">
      <Button kind="primary" onClick={() => save()}>
        Save
      </Button>
      <Button onClick={() => save({ asCopy: true })}>Save as</Button>
      <Button onClick={() => save().then((id) => (id ? game.startPlacing(id) : undefined))}>Save and build</Button>
      {design.EntityType === "character" && <Button onClick={() => save({ wear: true })}>Save and wear</Button>}
      {origin?.own && origin.Id === design.Id && <SureButton onClick={() => saving.remove(origin.Id)}>Delete</SureButton>}
    </div>
  );
}

export function Studio() {
  const attempt = useAttempt();
  const { bench } = useGame();
  const design = bench.design.value;
  const typing = bench.draft.json !== undefined;
  const [tab, showTab] = useState<TabName>("Parts");
  useLayoutEffect(() => {
    if (typing) showTab("JSON");
  }, [typing]);
  // The other tabs edit the design, so typed JSON must become the design first.
  const setTab = (name: TabName) => attempt(bench.readJson().then(() => showTab(name)));
  const [wanted, choose] = useState(0);
  const chosen = Math.min(wanted, design.Parts.length - 1);
  const chooseById = (partId: string) => {
    const index = design.Parts.findIndex(({ Id }) => Id === partId);
    if (index < 0) return;
    choose(index);
    setTab("Parts");
  };
  const Tab = tab === "Parts" ? undefined : TABS[tab];
  return (
    <Panel title="Studio" wide>
      <div class="stack pictured">
        <Turntable design={design} outlined={Tab ? -1 : chosen} onChoose={chooseById} />
        <Findings design={design} onChoose={chooseById} />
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
          <IconButton icon={FilePlus2} label="Start a new design" onClick={() => bench.startNew()} />
        </div>
        <Tabs tabs={TAB_NAMES} chosen={tab} onChoose={setTab} />
        {/* Going back, or to another design, starts the fields afresh. */}
        <div class="sheet" key={bench.leaps.value}>
          {Tab ? <Tab /> : <PartsTab chosen={chosen} onChoose={choose} />}
        </div>
        <SaveButtons />
      </div>
    </Panel>
  );
}
