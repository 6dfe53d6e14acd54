package agent

import (
	"fmt"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// MaxThoughtsKept is how many of an agent's thoughts its player is shown.
const MaxThoughtsKept = 8

// showPlan words a thought's plan for its player.
func (t *thought) showPlan() {
	t.decided = make([]wire.Decision, len(t.plan))
	for i := range t.plan {
		next := &t.plan[i]
		next.shown = &t.decided[i]
		next.shown.Kind, next.shown.About = next.asked.ActionName(), noteOf(t.about(next))
	}
}

func (t *thought) about(s *step) string {
	switch asked := s.asked.(type) {
	case *wire.Say:
		return clip(asked.Text, MaxNoteLength)
	case *wire.MoveEntity:
		return fmt.Sprintf("%.0f, %.0f", asked.Target.X, asked.Target.Z)
	case *wire.SpawnBlueprint:
		return clip(s.designName, MaxNoteLength)
	case *wire.UseEntity:
		return t.nameOf(asked.Entity)
	case *wire.RemoveNatural:
		return t.nameOf(asked.Entity)
	case *wire.DemolishEntity:
		return t.nameOf(asked.Entity)
	case *wire.OfferItems:
		return t.nameOf(asked.To)
	case *wire.TransferItems:
		return t.nameOf(asked.To)
	case *wire.AnswerPrompt:
		for _, p := range t.questions {
			if p.PromptID == asked.PromptID && asked.Option >= 1 && asked.Option <= len(p.Answers) {
				return p.Question + " " + p.Answers[asked.Option-1]
			}
		}
	}
	return ""
}

func (k *knowledge) nameOf(id components.EntityID) string {
	for i := range k.sights {
		if k.sights[i].ID == id {
			return k.sights[i].Name
		}
	}
	return ""
}

// log keeps a thought for its player to see. One of Lua's that heard and did nothing would only push out the others,
// and so would the same failure over again.
func (m *mind) log(t *thought) {
	w := m.agents.world
	kept := wire.Thought{
		UnixSeconds: w.Clock().Unix(), Trigger: t.agent.LastTrigger, Decided: t.decided, Note: t.note,
		Failure: noteOf(t.failure),
	}
	if t.consultation != nil {
		if !t.asked {
			return
		}
		kept.Heard, kept.Tokens = t.heard, t.cost
	} else {
		for _, line := range t.agent.Heard {
			kept.Heard = append(kept.Heard, w.RemarkOf(m.Agent, line))
		}
	}
	if kept.Failure == "" && kept.Tokens == 0 && len(kept.Heard)+len(kept.Decided) == 0 {
		return
	}
	if last := len(m.Thoughts) - 1; last >= 0 && kept.Failure != "" && m.Thoughts[last].Failure == kept.Failure {
		kept.Tokens += m.Thoughts[last].Tokens
		m.Thoughts = m.Thoughts[:last]
	}
	m.Thoughts = append(slices.Delete(m.Thoughts, 0, max(0, len(m.Thoughts)+1-MaxThoughtsKept)), kept)
}
