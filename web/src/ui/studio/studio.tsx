// The design studio: a live picture and the review on one side, and the design's fields on the other.
import { FilePlus2, Undo2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Preview } from "../../draw/preview";
import { newDesign } from "../../play/bench";
import type { Design, SavedDesign } from "../../protocol/designs";
import { TextField } from "../fields";
import { useGame } from "../hooks";
import { Button, IconButton, Panel, SureButton, Tabs } from "../parts";
import { AbilitiesTab } from "./abilities";
import { IncludesTab, ScriptsTab, SurfacesTab } from "./attachments";
import { JsonTab } from "./json";
import { PartsTab } from "./part";
import { Findings } from "./review";

const TABS = { Abilities: AbilitiesTab, Surfaces: SurfacesTab, Includes: IncludesTab, Scripts: ScriptsTab, JSON: JsonTab };
const TAB_NAMES = ["Parts", ...(Object.keys(TABS) as (keyof typeof TABS)[])] as const;

const OUTCOMES: Record<SavedDesign["Outcome"], string> = {
  created: "is saved",
  replaced: "is saved",
  revised: "is saved. What was built before keeps its old looks",
  forked: "is saved as a copy of your own",
  unchanged: "is this very design already",
  deleted: "is deleted",
};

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

function Saving() {
  const game = useGame();
  const { bench, session, notices } = game;
  const design = bench.design.value;
  const tell = (saved: SavedDesign) => notices.tell(`${saved.Name} ${OUTCOMES[saved.Outcome]}.`);
  const save = async () => {
    const saved = (await session.act({ action: "create_blueprint", Design: design }))?.Design;
    if (!saved) return undefined;
    tell(saved);
    game.view.library.forget(saved.Id);
    if (saved.Outcome !== "unchanged")
      bench.design.value = { ...bench.design.peek(), Id: saved.Id, Author: session.player.peek()?.Owner };
    return saved.Id;
  };
  const remove = async (BlueprintId: string) => {
    const deleted = (await session.act({ action: "delete_blueprint", BlueprintId }))?.Design;
    if (!deleted) return;
    tell(deleted);
    bench.design.value = { ...bench.design.peek(), Id: undefined, Author: undefined };
  };
  const saveAnd = (then: (id: string) => unknown) => async () => {
    const id = await save();
    if (id) then(id);
  };
  const { Id: savedId, Author } = design;
  return (
    <div class="chips">
      <Button kind="primary" onClick={save}>
        Save
      </Button>
      <Button onClick={saveAnd((id) => game.startPlacing(id))}>Save and build</Button>
      {design.EntityType === "character" && (
        <Button onClick={saveAnd((BlueprintId) => session.act({ action: "set_body", BlueprintId }))}>Save and wear</Button>
      )}
      {savedId && Author === session.player.value?.Owner && <SureButton onClick={() => remove(savedId)}>Delete</SureButton>}
    </div>
  );
}

export function Studio() {
  const { bench } = useGame();
  const design = bench.design.value;
  const [tab, setTab] = useState<(typeof TAB_NAMES)[number]>("Parts");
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
          <TextField label="Name" value={design.Name} onChange={(Name = "") => bench.change({ Name })} />
          <TextField
            label="Type"
            value={design.EntityType}
            suggestions={["building", "road", "container", "character"]}
            onChange={(EntityType = "") => bench.change({ EntityType })}
          />
          <IconButton
            icon={Undo2}
            label="Undo"
            repeats
            disabled={bench.earlier.value.length === 0}
            onClick={() => bench.undo()}
          />
          <IconButton icon={FilePlus2} label="Start a new design" onClick={() => bench.replace(newDesign())} />
        </div>
        <Tabs tabs={TAB_NAMES} chosen={tab} onChoose={setTab} />
        {/* Going back, or to another design, starts the fields afresh. */}
        <div class="sheet" key={bench.leaps.value}>
          {Tab ? <Tab /> : <PartsTab chosen={chosen} onChoose={choose} />}
        </div>
        <Saving />
      </div>
    </Panel>
  );
}
