// What the player's body carries.
import {
  Cherry,
  Coins,
  Croissant,
  Droplet,
  Fence,
  Lamp,
  Lasso,
  type LucideIcon,
  Mountain,
  Package,
  TreePine,
} from "lucide-preact";
import { useState } from "preact/hooks";
import type { Components, Stack } from "../../protocol/entities";
import { NumberField } from "../fields";
import { useGame, useThing } from "../hooks";
import { Button, Choice, grouped, Panel, SureButton } from "../parts";

const ICONS = new Map<string, LucideIcon>([
  ["wood", TreePine],
  ["plank", Fence],
  ["stone", Mountain],
  ["berries", Cherry],
  ["water", Droplet],
  ["bread", Croissant],
  ["lantern", Lamp],
  ["rope", Lasso],
]);

export const COMMON_ITEMS = [...ICONS.keys()];

export function Items({ label, stacks }: { label: string; stacks: Stack[] }) {
  return (
    <ul class="stacks" aria-label={label}>
      {stacks.map(({ Item, Count }) => {
        const Icon = ICONS.get(Item) ?? (/:|coin/.test(Item) ? Coins : Package);
        return (
          <li key={Item}>
            <Icon />
            <b>{grouped(Count)}</b> <span>{Item}</span>
          </li>
        );
      })}
    </ul>
  );
}

export function Stacks({ inventory: { Stacks: stacks = [], Slots = 0 } }: { inventory: NonNullable<Components["inventory"]> }) {
  return (
    <>
      <Items label="Items" stacks={stacks} />
      <p class="faint">
        {stacks.length} of {Slots} slots are in use.
      </p>
    </>
  );
}

function Drop({ stacks }: { stacks: Stack[] }) {
  const { session } = useGame();
  const [item, setItem] = useState("");
  const [count, setCount] = useState<number>();
  const stack = stacks.find(({ Item }) => Item === item);
  const choose = (chosen: string) => {
    setItem(chosen);
    setCount(stacks.find(({ Item }) => Item === chosen)?.Count);
  };
  const drop = async () => (await session.act({ action: "discard_items", Items: { [item]: count ?? 0 } })) && choose("");
  return (
    <div class="inset stack">
      <div class="row">
        <Choice
          label="Item to drop"
          value={stack ? item : ""}
          options={["", ...stacks.map(({ Item }) => Item)]}
          onChange={choose}
        />
        <NumberField label="How many" step={1} value={count} onChange={setCount} />
      </div>
      <small>What you drop is gone for good.</small>
      <SureButton disabled={!stack || !count} onClick={drop}>
        Drop
      </SureButton>
    </div>
  );
}

export function Bag() {
  const game = useGame();
  const body = useThing(game.session.player.value?.Body);
  const inventory = body?.entity.Components.inventory;
  return (
    <Panel title="Bag">
      {inventory && <Stacks inventory={inventory} />}
      {inventory?.Stacks?.length ? (
        <Drop stacks={inventory.Stacks} />
      ) : (
        <p>Your bag is empty. Pick berries, fell a tree or take what a crate holds.</p>
      )}
      <p class="faint">To put things in a crate or offer them to somebody, click on that crate or person.</p>
      {body && (
        <div class="chips">
          <Button onClick={() => game.inspect(body.entity.Id)}>Inspect your body</Button>
        </div>
      )}
    </Panel>
  );
}
