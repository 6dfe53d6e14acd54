// Tells a visitor who else reads what they say to an agent.
import { type Agent, isModel } from "../../protocol/agents";
import { useGame } from "../hooks";
import { useAgentList } from "./polling";

const READERS = "Its player and the model’s service can read what it hears.";

export function ModelNotice({ agent }: { agent: Agent }) {
  const own = agent.Master === useGame().session.player.value?.Owner;
  return isModel(agent) && !own ? <p class="model-notice">This is a language model. {READERS}</p> : null;
}

/** The same for a body. Only the list says which brain it has, and a long list leaves some agents out. */
export function BodyNotice({ bodyId }: { bodyId: string }) {
  const list = useAgentList();
  const agent = useGame().agents.withBody(bodyId);
  if (agent) return <ModelNotice agent={agent} />;
  return list?.Model && list.More ? <p class="model-notice">This may be a language model. {READERS}</p> : null;
}
