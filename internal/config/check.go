package config

import (
	"errors"
	"fmt"
)

// Check lists every impossible setting, one a line. [Load] has done this
// already; it is for a Config that was put together in code.
func (c Config) Check() error {
	var problems []error
	refused := map[string]bool{}
	for _, f := range fields {
		if value := f.in(&c); !f.holds(value) && !f.unchosen(&c) {
			refused[f.name()] = true
			problems = append(problems, f.refusal(show(value.Interface())))
		}
	}
	return errors.Join(append(problems, c.conflicts(refused)...)...)
}

// conflicts lists the pairs of settings that cannot both hold. A pair with a
// refused half is passed over, since that half's value is not the operator's.
// A limit that another merely makes unreachable is no conflict: an operator may
// lower one figure without hunting down the rest.
func (c Config) conflicts(refused map[string]bool) (problems []error) {
	// The common is 4 by 4 chunks, so its corners lie 2.83 chunks from the origin.
	const commonRadiusChunks = 3
	const outTalk = "agents may not out-talk people"
	for _, pair := range []struct {
		lesser  string
		value   int
		greater string
		limit   int
		divisor int
		why     string
	}{
		{"Limits.LuaInstructionSlice", c.Limits.LuaInstructionSlice, "Limits.MaxLuaInstructionsPerExecution",
			c.Limits.MaxLuaInstructionsPerExecution, 1, "the budget is checked only between slices"},
		{"Chat.AgentPerMinute", c.Chat.AgentPerMinute, "Chat.PlayerPerMinute", c.Chat.PlayerPerMinute, 1, outTalk},
		{"Chat.AgentBurst", c.Chat.AgentBurst, "Chat.PlayerBurst", c.Chat.PlayerBurst, 1, outTalk},
		{"World.ChunkSizeMeters", c.World.ChunkSizeMeters, "World.RadiusMeters", c.World.RadiusMeters, commonRadiusChunks,
			"the radius must be at least 3 chunks to hold the common"},
	} {
		if most := pair.limit / pair.divisor; pair.value > most && !refused[pair.lesser] && !refused[pair.greater] {
			problems = append(problems, fmt.Errorf("%s is %d, but may be at most %d while %s is %d: %s",
				pair.lesser, pair.value, most, pair.greater, pair.limit, pair.why))
		}
	}
	if err := c.Cluster.conflict(); err != nil && !refused["Cluster.Realm"] && !refused["Cluster.Url"] &&
		!refused["Cluster.Token"] && !refused["Cluster.Embedded"] {
		problems = append(problems, err)
	}
	if (c.Models.Url == "") != (c.Models.Name == "") && !refused["Models.Url"] && !refused["Models.Name"] {
		problems = append(problems, errors.New("Models.Url and Models.Name go together: give both, or neither"))
	}
	switch t := &c.Transport; {
	case (t.TlsCert == "") != (t.TlsKey == ""):
		problems = append(problems, errors.New("Transport.TlsCert and Transport.TlsKey go together: give both, or neither"))
	case t.AcmeEmail != "" && t.TlsCert != "":
		problems = append(problems, errors.New("Transport.AcmeEmail and Transport.TlsCert are two sources of a "+
			"certificate: give one"))
	case t.AcmeEmail != "" && len(t.PublicHosts) == 0:
		problems = append(problems, errors.New("Transport.AcmeEmail needs Transport.PublicHosts, the names to get "+
			"certificates for"))
	}
	return problems
}
