// The things about the player, as a list: the way to inspect one without pointing at it.
import { useMemo, useState } from "preact/hooks";
import { isBody, nameOf } from "../../protocol/entities";
import { TextField } from "../fields";
import { useBeat, useCounter, useGame } from "../hooks";
import { Button, Panel } from "../parts";

const NEARBY_METERS = 64;
const MAX_LISTED = 40;

export function Nearby() {
  const game = useGame();
  const [search = "", setSearch] = useState<string>();
  const [looks, refresh] = useCounter();
  useBeat(500);
  const matching = game
    .nearby(NEARBY_METERS)
    .filter(({ thing }) => `${nameOf(thing.entity)} ${thing.entity.Type}`.toLowerCase().includes(search.toLowerCase()));
  // Strollers do not reorder the list, or rows would move from under the pointer. What else comes or goes does.
  const settled = matching.filter(({ thing }) => !thing.moves || isBody(thing.entity)).length;
  const found = useMemo(() => matching, [search, looks, settled]);
  const metersTo = new Map(matching.map(({ thing, meters }) => [thing.entity.Id, meters]));
  const distance = (id: string) => (metersTo.has(id) ? `${Math.round(metersTo.get(id) ?? 0)} m` : "gone");
  return (
    <Panel title="Nearby">
      <div class="row">
        <TextField label="Find" value={search} onChange={setSearch} />
        <Button onClick={() => refresh()}>Look again</Button>
      </div>
      <ul class="list">
        {found.slice(0, MAX_LISTED).map(({ thing: { entity } }) => (
          <li key={entity.Id}>
            <Button onClick={() => game.inspect(entity.Id)}>
              <bdi>{nameOf(entity)}</bdi>
              <small>
                {entity.Type} · {distance(entity.Id)}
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
