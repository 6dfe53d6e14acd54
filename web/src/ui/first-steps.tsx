// A few lines on what to do first.
import { X } from "lucide-preact";
import { stored } from "../play/stored";
import { IconButton } from "./parts";

export const firstStepsShown = stored("first-steps", true);

export function FirstSteps() {
  if (!firstStepsShown.value) return null;
  const hide = () => {
    firstStepsShown.value = false;
  };
  return (
    <section class="card first-steps" aria-label="First steps">
      <header>
        <h2>First steps</h2>
        <IconButton icon={X} label="Hide the first steps" onClick={hide} />
      </header>
      <ol>
        <li>Click or tap the ground to walk. Drag to look about.</li>
        <li>Go up to a door or a shop, and use it.</li>
        <li>
          Claim a plot beyond the common, under <b>Land</b>.
        </li>
        <li>
          Put something on it, from <b>Build</b>.
        </li>
        <li>
          Set a passphrase under <b>You</b>, to keep it all.
        </li>
      </ol>
    </section>
  );
}
