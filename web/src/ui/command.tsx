// The bar for commanding walkers, and the box that selects them.
import { Undo2, X } from "lucide-preact";
import type { Scenery } from "../draw/scenery";
import type { Draft } from "../play/command/command";
import { NumberField } from "./fields";
import { useBeat, useGame } from "./hooks";
import { Button, byTouch, Choice, counted, IconButton, releaseKeys, useSettled } from "./parts";

const TURNS = { ordered: "In order", random: "At random" };

export function SelectionBox() {
  const box = useGame().command.box.value;
  if (!box) return null;
  return <div class="box" style={Object.fromEntries(Object.entries(box).map(([side, pixels]) => [side, `${pixels}px`]))} />;
}

function RoutineBar({ draft }: { draft: Draft }) {
  const { command } = useGame();
  const { Places, Random, waitSeconds = 0 } = draft;
  const [walkers, longest] = [command.selection.size.value, command.limits.value.waitSeconds];
  const problem =
    walkers === 0
      ? "None of the selected is in sight. Go back to them, or cancel."
      : !(waitSeconds >= 0 && waitSeconds <= longest) && `Choose a wait from 0 to ${longest} seconds.`;
  const cancel = () => {
    command.draft.value = undefined;
  };
  return (
    <>
      <div class="row">
        <strong role="status">A routine of {counted(Places.length, "place")}</strong>
        <IconButton
          icon={Undo2}
          label="Take back the last place"
          repeats
          disabled={Places.length === 0}
          onClick={() => command.redraft({ Places: Places.slice(0, -1) })}
        />
        <IconButton icon={X} label="Cancel the routine" onClick={cancel} />
      </div>
      <p class={problem ? "problem" : "faint"}>
        {problem || `${byTouch() ? "Tap" : "Click"} the places in turn, for ${counted(walkers, "walker")}.`}
      </p>
      <div class="row">
        <NumberField label="Wait (s)" value={draft.waitSeconds} onChange={(waitSeconds) => command.redraft({ waitSeconds })} />
        <Choice
          label="Visit them"
          value={Random ? "random" : "ordered"}
          options={TURNS}
          onChange={(turns) => command.redraft({ Random: turns === "random" })}
        />
        <Button kind="primary" disabled={Places.length === 0 || Boolean(problem)} onClick={() => command.startRoutine()}>
          Start
        </Button>
      </div>
    </>
  );
}

function advice(walkers: number, adding: boolean): string {
  const [click, look] = byTouch() ? ["Tap", "Two fingers turn the view."] : ["Click", "Right-drag turns the view."];
  if (walkers === 0) return `Drag a box round your walkers. ${look}`;
  return `${click} the ground or the map to send them.${adding ? " A box adds more." : ""}`;
}

function OrdersBar({ scenery }: { scenery: Scenery }) {
  const { command, view } = useGame();
  const { selection, adding, marches } = command;
  useBeat(1000);
  const walkers = selection.size.value;
  // Stop and Clear come up where other buttons were, and a second press of Start must not undo the first.
  const settled = useSettled(walkers > 0);
  const busy = [...selection.things].filter(({ entity }) => entity.Components.movement?.Order).length;
  const news = marches.news.value || (busy > 0 && `${busy} ${busy === 1 ? "follows" : "follow"} an order or a routine.`);
  const selectAll = () =>
    command.select(
      [...view.things.values()].filter((thing) => scenery.isInSight(thing)),
      false,
      "None of your walkers is in sight. Build some, such as Townsfolk or Sheep.",
    );
  const toggleAdding = () => {
    adding.value = !adding.peek();
  };
  return (
    <>
      <div class="row">
        <strong role="status">{walkers === 0 ? "No walkers" : counted(walkers, "walker")} selected</strong>
        {walkers === 0 ? (
          <Button onClick={selectAll}>Select all in sight</Button>
        ) : (
          <Button pressed={adding.value} onClick={toggleAdding}>
            Add
          </Button>
        )}
        <IconButton icon={X} label="Stop commanding" onClick={() => command.close()} />
      </div>
      <p class={news ? "news" : "faint"}>{news || advice(walkers, adding.value)}</p>
      {walkers > 0 && (
        <div class="row">
          <Button onClick={() => command.beginRoutine()}>Lay out a routine</Button>
          <button type="button" aria-disabled={!settled} onClick={() => settled && command.stop()}>
            Stop
          </button>
          <button type="button" aria-disabled={!settled} onClick={() => settled && command.clear()}>
            Clear
          </button>
        </div>
      )}
    </>
  );
}

export function CommandBar({ scenery }: { scenery: Scenery }) {
  const draft = useGame().command.draft.value;
  return (
    <section class="card command" aria-label="Commanding" onClickCapture={releaseKeys}>
      {draft ? <RoutineBar draft={draft} /> : <OrdersBar scenery={scenery} />}
    </section>
  );
}
