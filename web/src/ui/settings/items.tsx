// Rows of a count and an item, for a setting that is items and for each side of a deal.
import { Minus, Plus } from "lucide-preact";
import type { ItemRow } from "../../play/settings";
import type { Stack } from "../../protocol/entities";
import { NumberField, TextField } from "../fields";
import { COMMON_ITEMS } from "../panels/bag";
import { IconButton } from "../parts";

const BLANK: ItemRow = ["", 1];

interface Props {
  label: string;
  rows: ItemRow[];
  stock: Stack[];
  onChange(rows: ItemRow[]): void;
}

export function ItemRows({ label, rows, stock, onChange }: Props) {
  const shown = rows.length > 0 ? rows : [BLANK];
  const suggestions = [...new Set([...stock.map(({ Item }) => Item), ...COMMON_ITEMS])];
  return (
    <fieldset aria-label={label}>
      {shown.map(([item, count], at) => (
        <div class="items counted" key={at}>
          <span class="faint">{at === 0 ? label : "and"}</span>
          <NumberField label="Count" step={1} value={count} onChange={(typed) => onChange(shown.with(at, [item, typed]))} />
          <TextField
            label="Item"
            placeholder="item"
            value={item}
            suggestions={suggestions}
            onChange={(typed = "") => onChange(shown.with(at, [typed, count]))}
          />
          {at === 0 ? (
            <IconButton icon={Plus} label="Another item" onClick={() => onChange([...shown, BLANK])} />
          ) : (
            <IconButton icon={Minus} label="Remove this item" onClick={() => onChange(shown.toSpliced(at, 1))} />
          )}
        </div>
      ))}
    </fieldset>
  );
}
