package action

import (
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/chat"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/ration"
)

// Rations is the limits on particular actions. Each is spent by an action's last check, so a refusal costs none.
type Rations struct {
	lines, agentLines, questions, homecomings *ration.Buckets[components.OwnerID]

	machineLines      *ration.Buckets[components.EntityID]
	ownedMachineLines *ration.Buckets[components.PlayerID]
}

// Homecomings is how often a player may return home.
var Homecomings = ration.Rate{Name: "HomecomingsPerMinute", Count: 1, Per: time.Minute, Burst: 1}

// NewRations returns full rations.
func NewRations(settings *config.Config) *Rations {
	return &Rations{
		lines:             ration.New[components.OwnerID](chat.PlayerRate(&settings.Chat)),
		agentLines:        ration.New[components.OwnerID](chat.AgentRate(&settings.Chat)),
		questions:         ration.New[components.OwnerID](chat.PlayerRate(&settings.Chat)),
		homecomings:       ration.New[components.OwnerID](Homecomings),
		machineLines:      ration.New[components.EntityID](chat.AgentRate(&settings.Chat)),
		ownedMachineLines: ration.New[components.PlayerID](chat.MachinesRate(&settings.Chat)),
	}
}

// takeMachineLine spends a line of a machine's and one of its owner's, or neither.
func (r *Rations) takeMachineLine(machine components.EntityID, owner components.PlayerID, now time.Time) error {
	if err := r.ownedMachineLines.Check(owner, now); err != nil {
		return err
	}
	if err := r.machineLines.Take(machine, now); err != nil {
		return err
	}
	r.ownedMachineLines.Charge(owner, 1, now)
	return nil
}
