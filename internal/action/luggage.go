package action

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// luggage is what a model takes to another world beside its memory. A portable character has no fields for it, so it
// goes among the pet's memories, under keys that are not UTF-8 and that no model can therefore write.
type luggage struct {
	persona world.Persona
	lines   []wire.Remark // the unread ones too: their speakers stay behind
	memory  map[string]jsontext.Value
}

const (
	personaKey = "\xffpersona"
	lineKey    = "\xffline"
	// maxRemarkBytes is beyond any line that a world could have stored.
	maxRemarkBytes = 4 * (4096 + 2*components.MaxNameLength)
)

func luggageOf(a *world.Agent) *luggage {
	lines := remarksIn(slices.Concat(a.Past, a.Unread))
	return &luggage{persona: a.Persona, lines: lines[max(0, len(lines)-world.MaxRememberedLines):]}
}

func (l *luggage) pack(into map[string]jsontext.Value) {
	into[personaKey] = codec.Append(nil, l.persona)
	for i, line := range l.lines {
		into[fmt.Sprintf("%s%03d", lineKey, i)] = codec.Append(nil, line)
	}
}

// unpack reads a model's memories, and rewrites them as this world will give them back.
func unpack(memories map[string]jsontext.Value) (*luggage, error) {
	l := &luggage{memory: map[string]jsontext.Value{}}
	for _, key := range slices.Sorted(maps.Keys(memories)) {
		var err error
		switch value := memories[key]; {
		case utf8.ValidString(key):
			l.memory[key] = value
		case key == personaKey:
			err = codec.Decode(value, &l.persona)
		case strings.HasPrefix(key, lineKey) && len(l.lines) < world.MaxRememberedLines && len(value) <= maxRemarkBytes:
			l.lines = append(l.lines, wire.Remark{})
			err = codec.Decode(value, &l.lines[len(l.lines)-1])
		default:
			err = errors.New("a model has none such")
		}
		if err != nil {
			return nil, fmt.Errorf("its memory of %s cannot be read: %w", components.Quote(key), err)
		}
	}
	var err error
	if l.persona.Instructions, err = cleanInstructions(l.persona.Instructions); err != nil {
		return nil, err
	}
	clear(memories)
	maps.Copy(memories, l.memory)
	l.pack(memories)
	return l, nil
}

// handTo gives an agent that has just arrived all but its memory.
func (l *luggage) handTo(w *world.World, a *world.Agent) {
	a.Persona, a.Written = l.persona, slices.Sorted(maps.Keys(l.memory))
	for _, line := range l.lines {
		w.Agents.Recollect(a, line)
	}
	w.Agents.Save(a)
}
