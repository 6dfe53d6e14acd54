// Picking built things, and saving them as one design.
import { useState } from "preact/hooks";
import { nameOf } from "../../protocol/entities";
import { useGame } from "../hooks";
import { Button, byTouch, Check, counted, Form, Labelled, Panel, textIn } from "../parts";

const NEAR_METERS = 32;
const MAX_SUGGESTED = 24;

export function ArrangementPanel() {
  const game = useGame();
  const { arrangement, session, steering } = game;
  const { picked } = arrangement;
  const count = picked.size.value;
  const near = () => arrangement.rootsOf(game.nearby(NEAR_METERS).map(({ thing }) => thing));
  // A row stays where it is once it is listed, or it would move from under the pointer.
  const [listed] = useState(() => new Set([...picked.things, ...near().slice(0, MAX_SUGGESTED)].map(({ entity }) => entity.Id)));
  for (const { entity } of picked.things) listed.add(entity.Id);
  const addOwn = () => arrangement.add(near().filter(({ entity }) => entity.Owner === session.player.peek()?.Owner));
  const save = async (data: FormData) => {
    const panel = game.panel.peek();
    const id = await game.saving.saveApart(arrangement.design(textIn(data, "name").trim()));
    if (!id) return;
    game.view.library.forget(id);
    if (game.panel.peek() !== panel) return;
    if (data.has("build")) await game.startPlacing(id);
    else game.open(undefined);
  };
  return (
    <Panel title="Save as one design">
      <p>
        {byTouch() ? "Tap" : "Click"} things in the world to add them or leave them out.{" "}
        <strong role="status">{counted(count, "thing")} picked.</strong>
      </p>
      <div class="chips">
        <Button onClick={addOwn}>Add all mine nearby</Button>
      </div>
      <Form onSubmit={save}>
        <Labelled label="Name of the design">
          <input name="name" autocomplete="off" required />
        </Labelled>
        <div class="chips">
          <button type="submit" class="primary" disabled={count === 0}>
            Save
          </button>
          <button type="submit" name="build" disabled={count === 0}>
            Save and build
          </button>
        </div>
      </Form>
      <ul class="list">
        {[...listed]
          .flatMap((id) => game.view.things.get(id) ?? [])
          .map((thing) => (
            <li key={thing.entity.Id}>
              <Check label={nameOf(thing.entity)} checked={picked.things.has(thing)} onChange={() => arrangement.toggle(thing)} />
              <small>{Math.round(thing.metersFrom(steering.focus))} m</small>
            </li>
          ))}
      </ul>
      <p class="faint">
        The design has their designs and places, and a small stone at its middle. It does not have what they hold, their settings
        or changes to their scripts.
      </p>
    </Panel>
  );
}
