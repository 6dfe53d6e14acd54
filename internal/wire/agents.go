package wire

import "github.com/throng/throng/components"

// CreateAgent makes an agent, beside the caller's body unless At says where. A Script makes its brain lua.
type CreateAgent struct {
	Name   string
	Brain  string `json:",omitzero"`
	Script string `json:",omitzero"`
	At     *Place `json:",omitzero"`
}

// RemoveAgent ends an agent of the caller's.
type RemoveAgent struct {
	Agent        components.AgentID
	DiscardItems bool `json:",omitzero"`
}

func (*CreateAgent) ActionName() string { return "create_agent" }
func (*RemoveAgent) ActionName() string { return "remove_agent" }

// Agent is what anyone may know of one. Owner is the id under which it owns and acts, and Master is its player's.
type Agent struct {
	ID          components.AgentID `json:"Id"`
	Name        string
	Owner       components.OwnerID
	Master      components.OwnerID
	MasterName  string
	Body        components.EntityID
	Brain       string
	State       components.AgentState
	LastTrigger components.AgentTrigger
	Note        string `json:",omitzero"` // from its last thought; only for its player
	Refusal     string `json:",omitzero"` // the latest since a plan last went well; only for its player
}

// AgentListRequest asks for an AgentList.
type AgentListRequest struct{}

// AgentList is the caller's agents, and then others'. More counts those that are left out.
type AgentList struct {
	Agents []Agent
	More   int `json:",omitzero"`
}

func (*AgentListRequest) MessageType() string { return "agent_list_request" }
func (*AgentList) MessageType() string        { return "agent_list" }
