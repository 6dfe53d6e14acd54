// What a shop sells and for what, beside what it has in stock.
import { Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type DealRows, itemName, namedRows } from "../../play/settings";
import type { Stack } from "../../protocol/entities";
import { Button, IconButton } from "../parts";
import { ItemRows } from "./items";

function warningOf({ give, take }: DealRows, stock: Stack[]): string | undefined {
  const held = (item: string) => stock.reduce((sum, { Item, Count }) => sum + (Item === itemName(item) ? Count : 0), 0);
  const short = namedRows(give).filter(([item, count = 1]) => held(item) < count);
  const [sold, paid] = [namedRows(give).length, namedRows(take).length];
  if (short.length > 0) return `Out of stock. Put ${short.map(([item]) => item.trim()).join(" and ")} in to sell it.`;
  if (sold > 0 && paid === 0) return "It has no price, so anybody can take it for nothing.";
  return paid > 0 && sold === 0 ? "It sells nothing, so whoever pays gets nothing." : undefined;
}

interface Props {
  deals: DealRows[];
  stock: Stack[];
  onChange(deals: DealRows[]): void;
}

export function Deals({ deals, stock, onChange }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const added = useRef(false);
  // A new deal is not done until its empty field is filled in.
  useLayoutEffect(() => {
    const fields = added.current ? list.current?.lastElementChild?.querySelectorAll("input") : undefined;
    [...(fields ?? [])].find(({ value }) => !value)?.focus();
    added.current = false;
  });
  const add = (item: string) => {
    added.current = true;
    onChange([...deals, { give: [[item, 1]], take: [] }]);
  };
  const sold = new Set(deals.flatMap(({ give }) => give.map(([item]) => itemName(item))));
  const unsold = [...new Set(stock.map(({ Item }) => Item))].filter((item) => !sold.has(item));
  return (
    <>
      <div class="stack" ref={list}>
        {deals.map((deal, at) => {
          const warning = warningOf(deal, stock);
          const change = (side: Partial<DealRows>) => onChange(deals.with(at, { ...deal, ...side }));
          return (
            <fieldset class="inset deal" key={at} aria-label={`Deal ${at + 1}`}>
              <ItemRows label="Sells" rows={deal.give} stock={stock} onChange={(give) => change({ give })} />
              <IconButton icon={Trash2} label="Remove this deal" onClick={() => onChange(deals.toSpliced(at, 1))} />
              <ItemRows label="for" rows={deal.take} stock={stock} onChange={(take) => change({ take })} />
              {warning && <p class="caution">{warning}</p>}
            </fieldset>
          );
        })}
      </div>
      {deals.length === 0 && <p class="faint">It has no deals, so it sells nothing.</p>}
      <div class="chips">
        <Button onClick={() => add("")}>Add a deal</Button>
        {unsold.map((item) => (
          <Button key={item} onClick={() => add(item)}>
            Offer {item}
          </Button>
        ))}
      </div>
    </>
  );
}
