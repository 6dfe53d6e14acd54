// A few lines on what to do first, ticked off as they are done. A phone shows only the next.
import { Circle, CircleCheck, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Deed } from "../play/progress";
import { stored } from "../play/stored";
import { useGame } from "./hooks";
import { Button, IconButton } from "./parts";

export const firstStepsShown = stored("first-steps", true);

const STEPS: [Deed, ComponentChildren][] = [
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

/** It stays for as long as it is true, since a browser may clear its storage at any time. */
export function AtRisk() {
  const game = useGame();
  if (!game.session.progress.atRisk) return null;
  return (
    <section class="card at-risk" aria-label="Keep your account">
      <p>Browsers forget, some after a week away. Without a passphrase you could lose all that you own.</p>
      <Button onClick={() => game.open({ name: "account" })}>Set a passphrase</Button>
    </section>
  );
}

export function FirstSteps() {
  const done = useGame().session.progress.done.value;
  const next = STEPS.find(([deed]) => !done?.includes(deed))?.[0];
  if (!firstStepsShown.value || !done || !next) return null;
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
