// The form that makes an agent.
import { NEW_AGENT } from "../../play/agents";
import { type Agent, MODEL_BRAIN } from "../../protocol/agents";
import { TextField } from "../fields";
import { useGame } from "../hooks";
import { Button, Choice, Form, SureButton } from "../parts";
import { BRAINS } from "./brains";
import { CharacterFields, characterToSend } from "./character";

export function NewAgent({ own, hasModel }: { own: Agent[]; hasModel: boolean }) {
  const { agents, session } = useGame();
  const draft = agents.draft(NEW_AGENT) ?? {};
  const { name = "", brain = hasModel ? MODEL_BRAIN : "dummy" } = draft;
  const described = brain === MODEL_BRAIN;
  const create = async () => {
    const character = described ? characterToSend(draft) : {};
    if (!(await session.act({ action: "create_agent", Name: name, Brain: brain, ...character }))) return;
    agents.settle(NEW_AGENT, draft);
    agents.refresh();
  };
  const Cancel = draft.description ? SureButton : Button;
  return (
    <Form class="inset" aria-label="New agent" onSubmit={create}>
      <TextField label="Name" value={name} onChange={(typed) => agents.edit(NEW_AGENT, { name: typed })} />
      <Choice
        label="Brain"
        value={brain}
        options={hasModel ? BRAINS : { ...BRAINS, [MODEL_BRAIN]: `${BRAINS[MODEL_BRAIN]} (not connected)` }}
        onChange={(chosen) => agents.edit(NEW_AGENT, { brain: chosen })}
      />
      {described && hasModel && <CharacterFields draftKey={NEW_AGENT} />}
      {described && !hasModel && (
        <p>Whoever runs this world has not connected a language model. Ask them to, or choose another brain.</p>
      )}
      {/* One whose answer was lost with the connection may have been made all the same. */}
      {own.some(({ Name }) => Name === name.trim()) && <p class="caution">You already have an agent of that name.</p>}
      <div class="chips">
        <button type="submit" class="primary" disabled={described && !hasModel}>
          Make an agent
        </button>
        {own.length > 0 && <Cancel onClick={() => agents.discard(NEW_AGENT)}>Cancel</Cancel>}
      </div>
    </Form>
  );
}
