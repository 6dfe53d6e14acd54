// The description of an agent that thinks with a model, and what it is allowed.
import { useState } from "preact/hooks";
import type { AgentDraft } from "../../play/agents";
import {
  ABILITIES,
  type Ability,
  type Agent,
  type Character,
  DEFAULT_ABILITIES,
  MAX_INSTRUCTIONS_BYTES,
} from "../../protocol/agents";
import { permissionSet, permissionsIn } from "../../protocol/entities";
import { useGame } from "../hooks";
import { Check, Form, grouped, Labelled, SureButton } from "../parts";

const ALL = Object.keys(ABILITIES) as Ability[];
const RISKY = ALL.filter((ability) => !DEFAULT_ABILITIES.includes(ability));
const BLANK: Character = { Instructions: "", Allowed: permissionSet(DEFAULT_ABILITIES) };

const bytesOf = (text: string) => new TextEncoder().encode(text.trim()).length;

function allowedBy({ ticks }: AgentDraft, saved: Character): Ability[] {
  return ALL.filter((ability) => ticks?.[ability] ?? permissionsIn(saved.Allowed).includes(ability));
}

/** The fields in which a draft differs from what is saved. */
function changesIn(draft: AgentDraft, saved: Character): Character {
  const [Instructions, Allowed] = [draft.description?.trim(), permissionSet(allowedBy(draft, saved))];
  return {
    ...(Instructions !== undefined && Instructions !== saved.Instructions && { Instructions }),
    ...(Allowed !== saved.Allowed && { Allowed }),
  };
}

/** What to send of a draft. It throws for a description that the server would not take. */
export function characterToSend(draft: AgentDraft, saved = BLANK): Character {
  const bytes = bytesOf(draft.description ?? saved.Instructions ?? "");
  if (bytes === 0) throw new Error("Describe the character in a few sentences first.");
  if (bytes > MAX_INSTRUCTIONS_BYTES) throw new Error("The description was too long to send. Shorten it, and try again.");
  return changesIn(draft, saved);
}

function Size({ bytes }: { bytes: number }) {
  const over = bytes - MAX_INSTRUCTIONS_BYTES;
  if (bytes < 0.75 * MAX_INSTRUCTIONS_BYTES) return null;
  return (
    <small class={over > 0 ? "problem" : ""}>
      {grouped(bytes)} of {grouped(MAX_INSTRUCTIONS_BYTES)} bytes.{over > 0 && ` Shorten it by ${grouped(over)}.`}
    </small>
  );
}

export function CharacterFields({ draftKey, saved = BLANK }: { draftKey: string; saved?: Character }) {
  const { agents } = useGame();
  const draft = agents.draft(draftKey) ?? {};
  const description = draft.description ?? saved.Instructions ?? "";
  const allowed = allowedBy(draft, saved);
  const risks = RISKY.filter((ability) => allowed.includes(ability)).length;
  const [unfolded, setUnfolded] = useState(risks > 0);
  const check = (ability: Ability) => (
    <Check
      key={ability}
      label={ABILITIES[ability]}
      checked={allowed.includes(ability)}
      onChange={(on) => agents.edit(draftKey, { ticks: { ...draft.ticks, [ability]: on } })}
    />
  );
  return (
    <>
      <Labelled label="Description">
        <textarea
          class="prose"
          aria-label="Description"
          dir="auto"
          rows={5}
          placeholder="Who is it, how does it talk, and what does it want? “You keep the inn. You love gossip, and pay in bread for berries.”"
          value={description}
          onInput={(event) => agents.edit(draftKey, { description: event.currentTarget.value })}
        />
      </Labelled>
      <Size bytes={bytesOf(description)} />
      <small>Visitors may get it to repeat this.</small>
      <fieldset class="abilities">
        <legend>It can talk and use things. It may also</legend>
        {DEFAULT_ABILITIES.map(check)}
      </fieldset>
      <details open={unfolded} onToggle={(event) => setUnfolded(event.currentTarget.open)}>
        <summary>Riskier things{risks > 0 && ` (${risks} allowed)`}</summary>
        <p class="caution">Strangers can talk a model into anything that it is allowed.</p>
        <div>{RISKY.map(check)}</div>
      </details>
    </>
  );
}

export function CharacterEditor({ agent, saved, refresh }: { agent: Agent; saved: Character; refresh(): Promise<void> }) {
  const { agents, session, notices } = useGame();
  const { Id, Name } = agent;
  const draft = agents.draft(Id) ?? {};
  const changed = Object.keys(changesIn(draft, saved)).length > 0;
  const save = async () => {
    if (!(await session.act({ action: "instruct_agent", Agent: Id, ...characterToSend(draft, saved) }))) return;
    await refresh(); // or the old description would show for a moment
    agents.settle(Id, draft);
    notices.tell(`Saved: ${Name}.`);
  };
  const forget = async () => {
    if (!(await session.act({ action: "instruct_agent", Agent: Id, Forget: true }))) return;
    notices.tell(`${Name} has forgotten everything but its description.`);
    agents.refresh();
  };
  return (
    <>
      <Form aria-label="Character" onSubmit={save}>
        <CharacterFields draftKey={Id} saved={saved} />
        <div class="chips">
          <button type="submit" class="primary" disabled={!changed}>
            Save
          </button>
          {changed && <SureButton onClick={() => agents.discard(Id)}>Discard changes</SureButton>}
        </div>
      </Form>
      <small>Forgetting wipes its memory and all that has been said. Its description stays.</small>
      <div class="chips">
        <SureButton onClick={forget}>Make it forget</SureButton>
      </div>
    </>
  );
}
