// The controls, and how finely the world is drawn.
import { QUALITIES, type QualityName } from "../../draw/quality";
import { keyName, layoutKnown } from "../../play/keys";
import { firstStepsShown } from "../first-steps";
import { useGame } from "../hooks";
import { Check, Choice, Panel } from "../parts";

const walkingKeys = () =>
  ["KeyW", "KeyA", "KeyS", "KeyD"].map(keyName).join(", ") + (layoutKnown() ? "" : " (Z, Q, S, D on AZERTY)");

const controls = () => [
  ["Walk", `Click or tap the ground or the map, or hold ${walkingKeys()}`],
  ["Look", "Drag, or hold the arrow keys"],
  ["Zoom", "Scroll or pinch, or hold + and −"],
  ["Inspect", "Click a thing. For a floor or a road, right-click or hold"],
  ["Use", `${keyName("KeyE")}, when you are next to something`],
  ["Answer", `${keyName("KeyQ")} goes to a question’s answers`],
  ["Talk", "Enter. To one player: /tell NAME TEXT"],
  ["Mute", "Click a player, then Mute. Groups lists those whom you have muted"],
  ["Agents", "Click one, then Talk. Those around you also hear what you say to Near, and yours what you say to All"],
  ["Turn", `${keyName("KeyR")}, with or without Shift, while placing something`],
  [
    "Undo",
    "Ctrl Z or ⌘ Z, or the button under Build, takes back a build, move, upgrade, demolition, shaping or planting. There is no redo",
  ],
  ["Ground", "Under Land, Shape the ground or Plant trees. Click or drag on your land. Right-drag or two fingers turn the view"],
  ["Redesign", "Click a thing, then Open in studio. Saving offers to upgrade all that you have built from it"],
  ["Combine", "Click a thing, then Save with others, to make one design of several things"],
  ["Settings", "Click a thing of yours. A shop’s deals, and any other settings, are under its buttons"],
  [
    "Crowd",
    "C, then drag a box round your walkers, or Shift-drag at any time. Shift adds more. Click where they are to go, or lay out a routine. Right-drag or two fingers turn the view. Esc goes back a step",
  ],
  ["Panels", "N nearby, I bag, B build, L land, P groups, M studio, G agents, Y you, H help. Esc closes"],
];

const QUALITY_LABELS = Object.fromEntries(Object.entries(QUALITIES).map(([name, { label }]) => [name, label])) as Record<
  QualityName,
  string
>;

export function Help() {
  const { qualityName } = useGame();
  return (
    <Panel title="Help">
      <dl>
        {controls().map(([what, how]) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd>{how}</dd>
          </div>
        ))}
      </dl>
      <Choice
        label="Graphics"
        value={qualityName.value}
        options={QUALITY_LABELS}
        onChange={(name) => {
          qualityName.value = name;
        }}
      />
      <Check
        label="Show the first steps"
        checked={firstStepsShown.value}
        onChange={(shown) => {
          firstStepsShown.value = shown;
        }}
      />
      <p>
        <a href="/designs" target="_blank" rel="noopener">
          Gallery of designs
        </a>{" "}
        ·{" "}
        <a href="/status" target="_blank" rel="noopener">
          The world’s status
        </a>
      </p>
    </Panel>
  );
}
