// The world's designs, to build from or to take to the studio.
import { PencilRuler } from "lucide-preact";
import { useState } from "preact/hooks";
import type { DesignSummary } from "../../protocol/designs";
import { bylineOf, newestOf, TextField } from "../fields";
import { useGame, useLoaded } from "../hooks";
import { Button, IconButton, Panel, Thumbnail } from "../parts";

function Card({ design }: { design: DesignSummary }) {
  const { Id, Name } = design;
  const game = useGame();
  return (
    <li>
      <Button onClick={() => game.startPlacing(Id)}>
        <Thumbnail designId={Id} />
        <bdi>{Name}</bdi>
      </Button>
      <small class="byline" dir="auto">
        {bylineOf(design)}
      </small>
      <IconButton icon={PencilRuler} label={`Open ${Name} in the studio`} onClick={() => game.openInStudio(Id)} />
    </li>
  );
}

function Page({ search, after }: { search?: string; after?: string }) {
  const { session } = useGame();
  const [more, setMore] = useState(false);
  const page = useLoaded(
    search ?? "",
    () => session.act({ action: "list_blueprints", Search: search, After: after }),
    search ? 150 : 0,
  );
  return (
    <>
      {newestOf(page?.Designs).map((design) => (
        <Card key={design.Id} design={design} />
      ))}
      {page && !page.Designs?.length && <li class="whole faint">No design was found.</li>}
      {page?.Next &&
        (more ? (
          <Page search={search} after={page.Next} />
        ) : (
          <li class="whole">
            <Button onClick={() => setMore(true)}>More designs</Button>
          </li>
        ))}
    </>
  );
}

export function Catalogue() {
  const { undoing } = useGame();
  const [search, setSearch] = useState<string>();
  return (
    <Panel title="Build">
      <div class="row">
        <TextField label="Find a design" value={search} onChange={setSearch} />
        <Button onClick={() => undoing.press()}>Undo last change</Button>
      </div>
      <ul class="catalogue">
        <Page search={search} />
      </ul>
    </Panel>
  );
}
