// A few lines on what to do first, ticked off as they are done. A phone shows only the next.
import { Circle, CircleCheck, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { stored } from "../play/stored";
import type { Action } from "../protocol/actions";
import { useGame } from "./hooks";
import { IconButton } from "./parts";

export const firstStepsShown = stored("first-steps", true);

const STEPS: [Action["action"] | "set_passphrase", ComponentChildren][] = [
  ["move_entity", "Click or tap the ground to walk. Drag to look about."],
  ["use_entity", "Go up to a door or a shop, and use it."],
  [
    "claim_land",
    <>
      Claim a plot beyond the common, under <b>Land</b>.
    </>,
  ],
  [
    "spawn_blueprint",
    <>
      Put something on it, from <b>Build</b>.
    </>,
  ],
  [
    "set_passphrase",
    <>
      Set a passphrase under <b>You</b>, to keep it all.
    </>,
  ],
];

export function FirstSteps() {
  const done = useGame().session.done.value;
  const next = STEPS.find(([deed]) => !done.includes(deed))?.[0];
  if (!firstStepsShown.value || !next) return null;
  const hide = () => {
    firstStepsShown.value = false;
  };
  return (
    <section class="card first-steps" aria-label="First steps">
      <header>
        <h2>First steps</h2>
        <IconButton icon={X} label="Hide the first steps" onClick={hide} />
      </header>
      <ul>
        {STEPS.map(([deed, words]) => (
          <li key={deed} class={done.includes(deed) ? "done" : ""} aria-current={deed === next && "step"}>
            {done.includes(deed) ? <CircleCheck aria-label="Done" /> : <Circle />}
            <span>{words}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
