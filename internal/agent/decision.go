package agent

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// The bounds on what is read of a brain's answer.
const (
	MaxActionsRead = 64
	MaxNoteLength  = 240
	// preparedAheadBytes is how much of a plan's text is prepared with its thought. A prepared design is many times the
	// size of its text and slow to make, so each later step is prepared when it comes up, in a turn of its own.
	preparedAheadBytes = 32 << 10
	// maxDelaySeconds keeps a wake-up within the clock's range. It is over 30,000 years.
	maxDelaySeconds = 1e12
)

// decision is what a brain returned. All of that is hostile: what cannot be read is dropped, and the rest goes ahead.
type decision struct {
	plan       []step
	memories   []memory
	delay      components.Optional[components.Ticks]
	note       string
	wakeWithin components.Optional[float64]
}

type memory struct {
	key   string
	value jsontext.Value // nil to forget it
}

type step struct {
	asked      wire.Action
	designName string        // in place of the id in a SpawnBlueprint
	prepared   action.Action // nil, with no refusal, until it has been prepared
	refusal    error
	shown      *wire.Decision // what its player is told of it
}

func noteOf(text string) string {
	return clip(components.CleanLine(strings.ToValidUTF8(text, "")), MaxNoteLength)
}

func (t *thought) read(w *world.World, answer sandbox.Ref) {
	limits := &w.Config.Limits
	actions, planBytes := answer.Field("actions"), 0
	for i := 1; i <= MaxActionsRead && len(t.plan) < limits.MaxAgentActionsPerThought; i++ {
		kind, _ := actions.Index(i).Field("kind").Text()
		read, f := readerOf(w, kind), &fields{Ref: actions.Index(i), chunkMeters: w.ChunkSize()}
		var next step
		if read != nil {
			next = step{asked: read(f)}
		}
		if read == nil || f.unfit {
			if t.agent.IsModel() && !f.IsNil() { // it is told, since it can do better next time
				t.plan = append(t.plan, unreadable(kind))
			}
			continue
		}
		next.designName, next.refusal = f.designName, f.refusal
		planBytes += f.bytes
		switch limit := limits.MaxLuaMemoryBytes; {
		case planBytes > limit: // a brain holds one table once, however many actions name it
			planBytes -= f.bytes
			next = step{asked: read(&fields{chunkMeters: f.chunkMeters}), refusal: wire.Refuse(wire.OverLimit,
				"The text of this plan's actions is over MaxLuaMemoryBytes (%d).", limit)}
		case next.refusal == nil && planBytes <= preparedAheadBytes:
			t.prepare(w, &next)
		}
		t.plan = append(t.plan, next)
	}
	t.showPlan()
	seen := 0
	for key, value := range answer.Field("memory").Pairs() {
		if seen++; seen > 2*max(limits.MaxAgentMemoryKeys, MaxActionsRead) { // enough to replace every key
			break
		}
		name, isText := key.Text()
		if text, err := encodeMemory(limits, name, value); isText && err == nil {
			t.memories = append(t.memories, memory{strings.Clone(name), text})
		} else if isText && len(t.printed) <= MaxLinesPerThought {
			t.printed = append(t.printed, forgotten(name, err))
		}
	}
	if seconds, ok := answer.Field("thinkAgainIn").Number(); ok && !math.IsNaN(seconds) {
		t.delay = components.Some(components.Ticks(math.Ceil(min(max(seconds, 0),
			maxDelaySeconds) * components.TicksPerSecond)))
	}
	if within := answer.Field("wakeWithin"); !within.IsNil() {
		meters, _ := within.Number() // false is none
		if t.wakeWithin.Set = true; meters > 0 {
			t.wakeWithin.Value = min(meters, SightMeters)
		}
	}
	note, _ := answer.Field("note").Text()
	t.note = noteOf(note)
}

func unreadable(kind string) step {
	return step{
		asked: &wire.PluginAction{Name: clip(components.CleanLine(kind), components.MaxNameLength)},
		refusal: wire.Refuse(wire.Malformed, "That is no kind of action, or it lacks a field, or has an id that is not "+
			"known."),
	}
}

// clip returns the first characters of a text.
func clip(text string, most int) string { return fmt.Sprintf("%.*s", most, text) }

func (t *thought) prepare(w *world.World, s *step) {
	asker := t.agent // a copy, so that the step does not keep the whole thought
	s.prepared, s.refusal = action.Prepare(w, action.Caller{Agent: &asker}, s.asked)
}

func encodeMemory(limits *config.Limits, key string, value sandbox.Ref) (jsontext.Value, error) {
	if len(key) > limits.MaxAgentMemoryKeyLength {
		return nil, fmt.Errorf("its key is over MaxAgentMemoryKeyLength (%d)", limits.MaxAgentMemoryKeyLength)
	}
	if !value.Truthy() {
		return nil, nil
	}
	text, err := jsonOf(value, nil)
	if err == nil && len(text) > limits.MaxAgentMemoryValueLength {
		err = fmt.Errorf("its %d bytes of JSON are over MaxAgentMemoryValueLength (%d)", len(text),
			limits.MaxAgentMemoryValueLength)
	}
	return text, err
}

func jsonOf(ref sandbox.Ref, standIn sandbox.Value) (jsontext.Value, error) {
	value, err := ref.ValueWith(standIn)
	if err != nil {
		return nil, err
	}
	return sandbox.EncodeJSON(value)
}

func forgotten(key string, why error) wire.Line {
	return wire.Line{Level: wire.LevelError, Text: fmt.Sprintf("%s was not remembered: %v.", components.Quote(key), why)}
}
