// Claiming land, and looking after what is claimed. While this is open, a click on the ground chooses a chunk.
import type { Claim } from "../../protocol/actions";
import { useCounter, useGame, useLoaded } from "../hooks";
import { Button, counted, Panel, SureButton } from "../parts";
import { Access } from "./access";
import { ClaimFor, GiveToGroup, GroupLand, useClaimant } from "./group-land";

function Holding({ claim }: { claim: Claim }) {
  const { session, survey, view } = useGame();
  const At = view.ground.middleOf(claim.Chunks[0] ?? { X: 0, Z: 0 });
  // Grants come only on asking.
  const [version, refresh] = useCounter();
  const inspected = useLoaded(String(version), async () =>
    version > 0 ? session.act({ action: "inspect_land", At }) : undefined,
  );
  const release = async () => (await session.act({ action: "release_land", At })) && view.claims.release(claim.Id);
  return (
    <li class="inset">
      <strong>
        {counted(claim.Chunks.length, "plot")} at {At.X}, {At.Z}
      </strong>
      <div class="chips">
        <Button onClick={() => survey.visit(claim)}>Go there</Button>
        <SureButton onClick={release}>Give up</SureButton>
        <GiveToGroup At={At} />
      </div>
      <Access subject={{ At }} access={{ Public: claim.Public, Grants: inspected?.Claim?.Grants }} refresh={refresh} />
    </li>
  );
}

export function Land() {
  const game = useGame();
  const { survey, view, steering, session, notices } = game;
  const chosen = survey.chosen.value;
  const own = view.claims.all.value
    .filter(({ Owner }) => Owner === session.player.value?.Owner)
    .sort((a, b) => a.Id.localeCompare(b.Id));
  const chooseNearest = async () => {
    const found = await survey.chooseNearest(view.ground.chunkAt(steering.focus.x, steering.focus.z));
    if (!found) notices.refuse("All the dry land near here is claimed or built on. Walk further out.");
  };
  const group = useClaimant();
  const claim = async () =>
    (await survey.claim(group?.Id)) && notices.tell(`The land is ${group ? `${group.Name}’s` : "yours"}.`);
  return (
    <Panel title="Land">
      <p>Click the ground to choose plots, each {view.ground.chunkMeters}&nbsp;m square. Nobody else may build on your land.</p>
      <ClaimFor />
      <div class="chips">
        <Button onClick={chooseNearest}>Nearest free plot</Button>
        <Button kind="primary" disabled={chosen.length === 0} onClick={claim}>
          Claim {chosen.length > 0 && counted(chosen.length, "plot")}
        </Button>
      </div>
      <GroupLand />
      <h3>Your land</h3>
      <div class="chips">
        <Button onClick={() => game.takeBrush("Level")}>Shape the ground</Button>
        <Button onClick={() => game.takeBrush("Plant")}>Plant trees</Button>
      </div>
      {own.length === 0 && <p class="faint">You hold none yet.</p>}
      <ul class="stack" aria-label="Your land">
        {own.map((held) => (
          <Holding key={held.Id} claim={held} />
        ))}
      </ul>
      <div class="chips">
        <Button onClick={() => session.act({ action: "return_home" })}>Return to the common</Button>
      </div>
    </Panel>
  );
}
