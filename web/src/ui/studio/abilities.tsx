// What a thing built from the design can do.
import type { Components } from "../../protocol/entities";
import { ItemsField, NumberField, TextField } from "../fields";
import { useGame } from "../hooks";
import { Check } from "../parts";

type Figures = Record<string, number | string | undefined>;

interface Ability {
  label: string;
  /** What it starts with when it is switched on, and a label for each of those fields that can be changed. */
  initial: Figures;
  fields: Record<string, string>;
}

const ABILITIES = {
  interactable: { label: "Can be used", initial: { Verb: "Use", Hint: "" }, fields: { Verb: "Verb", Hint: "Hint" } },
  inventory: { label: "Holds items", initial: { Slots: 8 }, fields: { Slots: "Slots" } },
  movement: {
    label: "Walks",
    initial: { SpeedMetersPerSecond: 1.4, WanderRadiusMeters: 0 },
    fields: { SpeedMetersPerSecond: "Speed, m/s", WanderRadiusMeters: "Strolls within, m" },
  },
  physics: { label: "Falls", initial: { MassKilograms: 50 }, fields: { MassKilograms: "Mass, kg" } },
  computer: { label: "Has a computer", initial: {}, fields: {} },
  sensor: { label: "Senses what is near", initial: { RangeMeters: 8 }, fields: { RangeMeters: "Range, m" } },
  energy_producer: { label: "Makes power", initial: { Watts: 100 }, fields: { Watts: "Watts" } },
  energy_consumer: { label: "Draws power", initial: { Watts: 100 }, fields: { Watts: "Watts" } },
  energy_storage: { label: "Stores power", initial: { CapacityJoules: 1e6 }, fields: { CapacityJoules: "Joules" } },
} satisfies { [Name in keyof Components]: Ability };

function AbilityFields({ name, ability }: { name: keyof Components; ability: Ability }) {
  const { bench } = useGame();
  const has = bench.design.value.Components ?? {};
  const figures = has[name] as Figures | undefined;
  const set = (next?: object) => bench.change({ Components: { ...has, [name]: next } });
  const stock = (items: Record<string, number> = {}) =>
    set({ ...figures, Stacks: Object.entries(items).map(([Item, Count]) => ({ Item, Count })) });
  const stacks = has.inventory?.Stacks?.map(({ Item, Count }) => [Item, Count]) ?? [];
  return (
    <li class={figures && "inset"}>
      <Check label={ability.label} checked={figures !== undefined} onChange={(on) => set(on ? ability.initial : undefined)} />
      {figures && (
        <div class="row">
          {Object.entries(ability.fields).map(([field, label]) => {
            const onChange = (typed?: string | number) => set({ ...figures, [field]: typed });
            return typeof ability.initial[field] === "string" ? (
              <TextField key={field} label={label} value={figures[field] as string} onChange={onChange} />
            ) : (
              <NumberField key={field} label={label} value={figures[field] as number} onChange={onChange} />
            );
          })}
        </div>
      )}
      {figures && name === "inventory" && (
        <ItemsField
          label="Starts with"
          value={stacks.length > 0 ? Object.fromEntries(stacks) : undefined}
          stock={[]}
          onChange={stock}
        />
      )}
    </li>
  );
}

export function AbilitiesTab() {
  return (
    <ul class="stack">
      {Object.entries(ABILITIES).map(([name, ability]) => (
        <AbilityFields key={name} name={name as keyof Components} ability={ability} />
      ))}
    </ul>
  );
}
