package action

import (
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/chat"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/ratelimit"
)

// RateLimits is the limits on particular actions. Each is spent by an action's last check, so a refusal costs none.
type RateLimits struct {
	lines, agentLines, questions, homecomings, memberships *ratelimit.Buckets[components.OwnerID]

	machineLines      *ratelimit.Buckets[components.EntityID]
	ownedMachineLines *ratelimit.Buckets[components.PlayerID]
	scriptWakes       *ratelimit.Buckets[components.PlayerID]
}

// Homecomings is how often a player may return home.
var Homecomings = ratelimit.Rate{Name: "HomecomingsPerMinute", Count: 1, Per: time.Minute, Burst: 1}

// Memberships is how often a player may found, join or take over a group. Leaving is never put off.
var Memberships = ratelimit.Rate{Name: "MembershipsPerMinute", Count: 10, Per: time.Minute, Burst: 10}

// NewRateLimits returns full rate-limits.
func NewRateLimits(settings *config.Config) *RateLimits {
	return &RateLimits{
		lines:             ratelimit.New[components.OwnerID](chat.PlayerRate(&settings.Chat)),
		agentLines:        ratelimit.New[components.OwnerID](chat.AgentRate(&settings.Chat)),
		questions:         ratelimit.New[components.OwnerID](chat.PlayerRate(&settings.Chat)),
		homecomings:       ratelimit.New[components.OwnerID](Homecomings),
		memberships:       ratelimit.New[components.OwnerID](Memberships),
		machineLines:      ratelimit.New[components.EntityID](chat.AgentRate(&settings.Chat)),
		ownedMachineLines: ratelimit.New[components.PlayerID](chat.MachinesRate(&settings.Chat)),
		scriptWakes:       ratelimit.New[components.PlayerID](WakeRate(&settings.Transport)),
	}
}

// WakeRate is how often one caller may have a region read from the store.
func WakeRate(t *config.Transport) ratelimit.Rate {
	return ratelimit.Rate{
		Name: "Transport.RegionWakesPerMinute", Count: t.RegionWakesPerMinute, Per: time.Minute,
		Burst: t.RegionWakesPerMinute,
	}
}

// takeMachineLine spends a line of a machine's and one of its owner's, or neither.
func (r *RateLimits) takeMachineLine(machine components.EntityID, owner components.PlayerID, now time.Time) error {
	if err := r.ownedMachineLines.Check(owner, now); err != nil {
		return err
	}
	if err := r.machineLines.Take(machine, now); err != nil {
		return err
	}
	r.ownedMachineLines.Charge(owner, 1, now)
	return nil
}
