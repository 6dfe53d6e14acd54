package wire

import "github.com/throng/throng/components"

// CreateAgent makes an agent, beside the caller's body unless At says where. A Script makes its brain lua.
type CreateAgent struct {
	Name   string
	Brain  string `json:",omitzero"`
	Script string `json:",omitzero"`
	At     *Place `json:",omitzero"`
	// Instructions and Allowed are for the brain model. With no Allowed it may walk, gather, trade and build.
	Instructions string                   `json:",omitzero"`
	Allowed      *components.AgentAbility `json:",omitzero"`
}

// InstructAgent changes an agent of the caller's that thinks with a model. What is left out stays as it is.
type InstructAgent struct {
	Agent        components.AgentID
	Instructions string                   `json:",omitzero"`
	Allowed      *components.AgentAbility `json:",omitzero"`
	Forget       bool                     `json:",omitzero"` // its memory, and all that has been said
}

// InspectAgent describes an agent of the caller's, and its mind.
type InspectAgent struct {
	Agent components.AgentID
}

// RemoveAgent ends an agent of the caller's.
type RemoveAgent struct {
	Agent        components.AgentID
	DiscardItems bool `json:",omitzero"`
}

func (*CreateAgent) ActionName() string   { return "create_agent" }
func (*InstructAgent) ActionName() string { return "instruct_agent" }
func (*InspectAgent) ActionName() string  { return "inspect_agent" }
func (*RemoveAgent) ActionName() string   { return "remove_agent" }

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
	Trouble     string `json:",omitzero"` // what keeps a model from thinking for it; only for its player
	Spent       *Spent `json:",omitzero"` // only for its player
}

// Spent is what an agent's thoughts have cost.
type Spent struct {
	TokensToday  int64   `json:",omitzero"`
	Tokens       int64   `json:",omitzero"` // in all its life here
	Milliseconds float64 `json:",omitzero"` // of Lua, since the server started
}

// Mind is what only its player may know of an agent.
type Mind struct {
	Instructions string                   `json:",omitzero"`
	Allowed      *components.AgentAbility `json:",omitzero"`
	Thoughts     []Thought                `json:",omitempty"` // the latest since the server started, oldest first
	Conversation []Remark                 `json:",omitempty"` // the latest that a model remembers, oldest first
	Unread       []Remark                 `json:",omitempty"` // what waits for a thought of a model's
}

// Thought is what an agent heard, and what it made of it.
type Thought struct {
	UnixSeconds int64
	Trigger     components.AgentTrigger
	Heard       []Remark   `json:",omitempty"`
	Decided     []Decision `json:",omitempty"`
	Note        string     `json:",omitzero"`
	Failure     string     `json:",omitzero"`
	Tokens      int64      `json:",omitzero"`
}

// Decision is an action of a plan. With neither Done nor Error it is yet to be carried out, or was dropped.
type Decision struct {
	Kind  string
	About string `json:",omitzero"` // the line, the answer, the place, or the name of the thing or design
	Done  bool   `json:",omitzero"`
	Error string `json:",omitzero"`
}

// Remark is something that an agent has heard or said.
type Remark struct {
	UnixSeconds int64
	Role        Role
	Name        string `json:",omitzero"` // of who said it; for the agent's own, of whom it answered
	Text        string `json:",omitzero"`
	Deed        Deed   `json:",omitzero"` // in place of Text
	Private     bool   `json:",omitzero"`
}

// Role is who a speaker is to an agent.
type Role string

// The roles.
const (
	RolePlayer  Role = "player" // its own
	RoleVisitor Role = "visitor"
	RoleAgent   Role = "agent"
	RoleSelf    Role = "self"
)

// Deed is how somebody approached an agent without a word.
type Deed string

// The deeds.
const (
	Greeted Deed = "greeted"
	Offered Deed = "offered"
)

// ModelBudget is how many tokens all of the caller's agents have had today, and may have.
type ModelBudget struct {
	TokensToday  int64
	TokensPerDay int64
}

// AgentListRequest asks for an AgentList.
type AgentListRequest struct{}

// AgentList is the caller's agents, and then others'. More counts those that are left out.
type AgentList struct {
	Agents []Agent
	More   int          `json:",omitzero"`
	Model  *ModelBudget `json:",omitzero"` // if the world has a model
}

func (*AgentListRequest) MessageType() string { return "agent_list_request" }
func (*AgentList) MessageType() string        { return "agent_list" }
