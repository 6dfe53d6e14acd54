// A control for each kind of value that the world can ask for. Affordances and prompts are both made of these.
import { Crosshair, Plus } from "lucide-preact";
import { useId, useState } from "preact/hooks";
import type { Field, Value, Values } from "../protocol/actions";
import type { DesignSummary } from "../protocol/designs";
import { GRANTABLE, isPlayer, nameOf, type Place, permissionSet, permissionsIn, type Stack } from "../protocol/entities";
import { GROUP_PREFIX, withoutPrefix } from "../protocol/player-groups";
import type { Hit } from "../world/picking";
import { useGame, useLoaded } from "./hooks";
import { Button, Check, Choice, IconButton, Labelled } from "./parts";

interface Control<T> {
  label: string;
  value?: T;
  onChange(value?: T): void;
}

/** `stock` gives the items that a field could sensibly name. */
export function Fields({
  fields,
  values,
  onChange,
  stock,
}: {
  fields: Field[];
  values: Values;
  onChange(values: Values): void;
  stock?(field: Field): Stack[];
}) {
  return fields.map((field) => {
    const control = <T extends Value>(): Control<T> => ({
      label: field.Label || field.Name,
      value: values[field.Name] as T | undefined,
      onChange: (value) => onChange({ ...values, [field.Name]: value }),
    });
    switch (field.Kind) {
      case "Number":
        return <NumberField key={field.Name} {...control<number>()} />;
      case "Position":
        return <PlaceField key={field.Name} {...control<Place>()} />;
      case "Entity":
        return <ThingField key={field.Name} {...control<string>()} />;
      case "Owner":
        return <OwnerField key={field.Name} {...control<string>()} />;
      case "Design":
        return <DesignField key={field.Name} {...control<string>()} />;
      case "Item":
        return <ItemsField key={field.Name} {...control<Record<string, number>>()} stock={stock?.(field) ?? []} />;
      case "Permissions":
        return <PermissionsField key={field.Name} {...control<string>()} />;
      default:
        return <TextField key={field.Name} {...control<string>()} />;
    }
  });
}

export function TextField({
  label,
  value,
  onChange,
  placeholder,
  suggestions = [],
}: Control<string> & { placeholder?: string; suggestions?: string[] }) {
  const id = useId();
  return (
    <Labelled label={label}>
      <input
        value={value ?? ""}
        list={id}
        placeholder={placeholder}
        autocomplete="off"
        onInput={(event) => onChange(event.currentTarget.value || undefined)}
      />
      <datalist id={id}>
        {suggestions.map((text) => (
          <option key={text} value={text} />
        ))}
      </datalist>
    </Labelled>
  );
}

/** It keeps what is being typed, such as "-" or "0.0", while that is not yet another number. */
export function NumberField({ label, value, onChange, step = "any" }: Control<number> & { step?: number | "any" }) {
  const [typed, setTyped] = useState<string>();
  const type = (text: string) => {
    setTyped(text);
    onChange(text === "" ? undefined : Number(text));
  };
  return (
    <Labelled label={label}>
      <input
        type="number"
        step={step}
        value={typed ?? value ?? ""}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
    </Labelled>
  );
}

function PointButton({ onPoint }: { onPoint(hit: Hit): void }) {
  const { pointing } = useGame();
  const start = () => {
    pointing.value = (hit) => {
      pointing.value = undefined;
      onPoint(hit);
    };
  };
  return <IconButton icon={Crosshair} label="Point at it in the world" onClick={start} />;
}

function PlaceField({ label, value, onChange }: Control<Place>) {
  const place = { X: 0, Z: 0, ...value };
  return (
    <fieldset class="row">
      <legend>{label}</legend>
      <NumberField label="X" value={value?.X} onChange={(X = 0) => onChange({ ...place, X })} />
      <NumberField label="Z" value={value?.Z} onChange={(Z = 0) => onChange({ ...place, Z })} />
      <PointButton onPoint={({ point }) => onChange({ X: Number(point.x.toFixed(1)), Z: Number(point.z.toFixed(1)) })} />
    </fieldset>
  );
}

function ThingField({ label, value = "", onChange }: Control<string>) {
  const game = useGame();
  const [near] = useState(() =>
    game
      .nearby(32)
      .slice(0, 50)
      .map(({ thing }) => thing),
  );
  const names = [...near, game.view.things.get(value)].flatMap((thing) =>
    thing ? [[thing.entity.Id, nameOf(thing.entity)]] : [],
  );
  return (
    <div class="row">
      <Choice
        label={label}
        value={value}
        options={{ "": "", ...Object.fromEntries(names) }}
        onChange={(id) => onChange(id || undefined)}
      />
      <PointButton onPoint={({ thing }) => onChange(thing?.entity.Id)} />
    </div>
  );
}

export function OwnerField(control: Control<string>) {
  const groups = useGame().playerGroups.joined.value.map(({ Name }) => GROUP_PREFIX + Name);
  return (
    <>
      <PlayerField {...control} others={groups} />
      <div class="chips">
        {groups.map((name) => (
          <Button key={name} pressed={control.value === name} onClick={() => control.onChange(name)}>
            The group {withoutPrefix(name)}
          </Button>
        ))}
      </div>
    </>
  );
}

export function PlayerField({ others = [], ...control }: Control<string> & { others?: string[] }) {
  const { view, steering } = useGame();
  const [players] = useState(() =>
    [...view.things.values()].filter((thing) => isPlayer(thing.entity) && thing !== steering.body),
  );
  return <TextField {...control} suggestions={[...others, ...players.slice(0, 50).map(({ entity }) => nameOf(entity))]} />;
}

/** Pickers leave out earlier revisions, so that a name and an author tell each design from the rest. */
export const newestOf = (designs: DesignSummary[] = []): DesignSummary[] => designs.filter(({ Superseded }) => !Superseded);

export const bylineOf = ({ AuthorName }: DesignSummary): string => (AuthorName ? `by ${AuthorName}` : "shipped");

export function DesignField({ label, value = "", onChange }: Control<string>) {
  const { session } = useGame();
  const [search, setSearch] = useState<string>();
  const page = useLoaded(search ?? "", () => session.act({ action: "list_blueprints", Search: search }), 150);
  const names = Object.fromEntries(
    newestOf(page?.Designs).map((design) => [design.Id, `${design.Name} (${design.EntityType}, ${bylineOf(design)})`]),
  );
  return (
    <div class="row">
      <Choice label={label} value={value} options={{ "": "", ...names }} onChange={(id) => onChange(id || undefined)} />
      {(page?.Next || search) && <TextField label="Search" value={search} onChange={setSearch} />}
    </div>
  );
}

export function ItemsField({ label, value, onChange, stock }: Control<Record<string, number>> & { stock: Stack[] }) {
  type Row = [item: string, count?: number];
  const [rows, setRows] = useState<Row[]>(value ? Object.entries(value) : [["", 1]]);
  const set = (at: number, row: Row) => {
    const next = rows.with(at, row);
    const items = new Map<string, number>();
    for (const [item, count = 0] of next) if (item.trim()) items.set(item.trim(), count + (items.get(item.trim()) ?? 0));
    setRows(next);
    onChange(items.size > 0 ? Object.fromEntries(items) : undefined);
  };
  const unused = stock.filter(({ Item }) => !rows.some(([item]) => item === Item));
  return (
    <fieldset>
      <legend>{label}</legend>
      {rows.map(([item, count], at) => (
        <div class="row items" key={at}>
          <TextField label="Item" value={item} placeholder="Item" onChange={(typed = "") => set(at, [typed, count])} />
          <NumberField label="Count" step={1} value={count} onChange={(typed) => set(at, [item, typed])} />
          <IconButton icon={Plus} label="Another item" onClick={() => setRows(rows.toSpliced(at + 1, 0, ["", 1]))} />
        </div>
      ))}
      <div class="chips">
        {rows.at(-1)?.[0] === "" &&
          unused.map(({ Item, Count }) => (
            <Button key={Item} onClick={() => set(rows.length - 1, [Item, Count])}>
              {Item} × {Count}
            </Button>
          ))}
      </div>
    </fieldset>
  );
}

const MEANINGS: Record<(typeof GRANTABLE)[number], string> = {
  Inspect: "See what it holds and how it is set up",
  Use: "Use it; on land, walk in and gather",
  Build: "Build on the land",
  Modify: "Move it, rename it and upgrade it",
  Destroy: "Demolish it; on land, fell and quarry",
  Program: "Read and change its scripts and settings",
  Handle: "Take items out and put them in",
};

export function PermissionsField({ label, value, onChange }: Control<string>) {
  const held = permissionsIn(value);
  const toggle = (name: string, on: boolean) =>
    onChange(permissionSet(GRANTABLE.filter((other) => (other === name ? on : held.includes(other)))));
  return (
    <fieldset class="checks">
      <legend>{label}</legend>
      {GRANTABLE.map((name) => (
        <Check key={name} label={name} title={MEANINGS[name]} checked={held.includes(name)} onChange={(on) => toggle(name, on)} />
      ))}
    </fieldset>
  );
}
