// The things about the player, as a list: the way to inspect one without pointing at it.
import { useState } from "preact/hooks";
import { nameOf } from "../../protocol/entities";
import { TextField } from "../fields";
import { useCounter, useGame } from "../hooks";
import { Button, Panel } from "../parts";

const NEARBY_METERS = 64;
const MAX_LISTED = 40;

export function Nearby() {
  const game = useGame();
  const [search = "", setSearch] = useState<string>();
  // The list holds still until it is asked for again, or rows would move from under the pointer.
  const [, refresh] = useCounter();
  const found = game
    .nearby(NEARBY_METERS)
    .filter(({ thing }) => `${nameOf(thing.entity)} ${thing.entity.Type}`.toLowerCase().includes(search.toLowerCase()));
  return (
    <Panel title="Nearby">
      <div class="row">
        <TextField label="Find" value={search} onChange={setSearch} />
        <Button onClick={() => refresh()}>Look again</Button>
      </div>
      <ul class="list">
        {found.slice(0, MAX_LISTED).map(({ thing: { entity }, meters }) => (
          <li key={entity.Id}>
            <Button onClick={() => game.inspect(entity.Id)}>
              <bdi>{nameOf(entity)}</bdi>
              <small>
                {entity.Type} · {Math.round(meters)} m
              </small>
            </Button>
          </li>
        ))}
      </ul>
      {found.length === 0 && <p class="faint">Nothing like that is within {NEARBY_METERS} m.</p>}
      {found.length > MAX_LISTED && <p class="faint">And {found.length - MAX_LISTED} more, further off.</p>}
    </Panel>
  );
}
