package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// The bounds on a conversation. Past either, whoever has most lines loses their oldest.
const (
	MaxUnreadLines     = 64
	MaxRememberedLines = 128
)

// Conversation is what has been said to and by an agent that thinks with a model. Each line is a row.
type Conversation struct {
	Unread []*Remark // people's, that no thought has answered
	Past   []*Remark // in the order in which thoughts met them
	lines  int64     // the last Number

	Answering string // the name of whom it speaks to, in a line that names nobody
}

// Remark is a line of a conversation. It never changes, so a thought may share it.
type Remark struct {
	wire.Remark
	Number int64
	Awaits components.PlayerID `json:",omitzero"` // who said it, while it is unread
}

func (r *Remark) key(a *Agent) []byte {
	return remarkRows.key(a.ID[:], fmt.Appendf(nil, "%012d", r.Number))
}

func (w *World) readRemarks() error {
	return w.store.Scan(remarkRows.key(), func(key, value []byte) error {
		line, a := new(Remark), w.Agents.byID[components.AgentID(key[1:idEnd])]
		if err := codec.Decode(value, line); err != nil || a == nil {
			return err
		}
		if a.lines = line.Number; line.Awaits.IsZero() {
			a.Past = append(a.Past, line)
		} else {
			a.Unread = append(a.Unread, line)
		}
		return nil
	})
}

// RemarkOf words a line of chat as an agent hears it. It is safe on any goroutine.
func (w *World) RemarkOf(hearer *Agent, line *wire.Chat) wire.Remark {
	heard := wire.Remark{
		UnixSeconds: w.Clock().Unix(), Role: wire.RoleVisitor, Name: w.NameOf(line.From), Text: line.Text,
		Private: line.Scope == components.ChatDirect,
	}
	if line.From == components.PlayerOwner(hearer.Master) {
		heard.Role = wire.RolePlayer
	} else if line.From.Kind == components.OwnerAgent {
		heard.Role = wire.RoleAgent
	}
	return heard
}

// Hear adds a line to what an agent has heard since it last thought. A model keeps a person's until it has answered.
func (w *World) Hear(a *Agent, line *wire.Chat) {
	switch {
	case line.From == a.Owner():
	case a.IsModel() && line.From.Kind == components.OwnerPlayer:
		w.keepUnread(a, line.From.ID, w.RemarkOf(a, line), components.TriggerSpoken)
	default:
		a.Heard = append(a.Heard[max(0, len(a.Heard)+1-w.Config.Limits.MaxAgentHistory):], line)
		w.WakeAgent(a, components.TriggerSpoken)
	}
}

// RecollectOwn has a model remember a line that it has said. A private one goes under the name of its hearer, since
// that decides in whose thoughts it may be told.
func (w *World) RecollectOwn(a *Agent, line *wire.Chat) {
	said := w.RemarkOf(a, line)
	said.Role, said.Name = wire.RoleSelf, cmp.Or(line.ToName, a.Answering)
	w.Agents.Recollect(a, said)
}

// Approach tells an agent that somebody has greeted it, or made it an offer. One answer does for many greetings, but
// an offer may be new to the thought that is under way.
func (w *World) Approach(a *Agent, by components.OwnerID, deed wire.Deed) {
	trigger := TriggerOf(deed)
	switch repeats := func(r *Remark) bool { return r.Awaits == by.ID && r.Deed == deed }; {
	case !a.IsModel() || by.Kind != components.OwnerPlayer:
		w.WakeAgent(a, trigger)
	case deed == wire.Offered || !slices.ContainsFunc(a.Unread, repeats):
		done := w.RemarkOf(a, &wire.Chat{From: by})
		done.Deed = deed
		w.keepUnread(a, by.ID, done, trigger)
	}
}

// TriggerOf returns the trigger of a deed, or with none of a line.
func TriggerOf(deed wire.Deed) components.AgentTrigger {
	switch deed {
	case wire.Greeted:
		return components.TriggerUsed
	case wire.Offered:
		return components.TriggerAsked
	}
	return components.TriggerSpoken
}

func (w *World) keepUnread(a *Agent, by components.PlayerID, heard wire.Remark, trigger components.AgentTrigger) {
	a.Unread = w.Agents.file(a, a.Unread, MaxUnreadLines, Remark{Remark: heard, Awaits: by})
	w.queueWakeup(AgentWakeup{a, trigger, by})
}

// MarkRead takes some lines out of those that wait for a thought. The caller then has them remembered.
func (r *Agents) MarkRead(a *Agent, lines []*Remark) {
	for _, line := range lines {
		r.writes.batch.Delete(line.key(a))
	}
	a.Unread = slices.DeleteFunc(a.Unread, func(line *Remark) bool { return slices.Contains(lines, line) })
}

// Recollect adds a line to those that an agent remembers.
func (r *Agents) Recollect(a *Agent, line wire.Remark) {
	a.Past = r.file(a, a.Past, MaxRememberedLines, Remark{Remark: line})
}

// file stores a line at the end of a list, and keeps the list to a limit.
func (r *Agents) file(a *Agent, list []*Remark, limit int, line Remark) []*Remark {
	a.lines++
	line.Number = a.lines
	r.writes.batch.Set(line.key(a), codec.Append(nil, &line))
	if list = append(list, &line); len(list) <= limit {
		return list
	}
	counts, most := map[string]int{}, 0
	for _, kept := range list {
		counts[kept.party()]++
		most = max(most, counts[kept.party()])
	}
	oldest := slices.IndexFunc(list, func(kept *Remark) bool { return counts[kept.party()] == most })
	r.writes.batch.Delete(list[oldest].key(a))
	return slices.Delete(list, oldest, oldest+1)
}

// party is whose room a line takes. All agents share one, since anybody can make more of them.
func (r *Remark) party() string {
	if r.Role == wire.RoleAgent {
		return ""
	}
	return r.Name
}
