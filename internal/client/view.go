package client

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/compact"
)

// View is what a client holds of the world. The zero value is empty.
type View struct {
	Ticks    components.Ticks
	Chunks   map[components.Chunk]bool
	Heights  map[components.Chunk][]float64
	Claims   map[components.Chunk]*wire.Claim
	Entities map[components.EntityID]*Seen
}

// Seen is an entity in view.
type Seen struct {
	components.Entity
	Chunk components.Optional[components.Chunk]
}

// Apply takes in any message. It returns an error for one that does not fit what came before.
func (v *View) Apply(message wire.Message) error {
	if v.Chunks == nil {
		v.Chunks, v.Entities = map[components.Chunk]bool{}, map[components.EntityID]*Seen{}
		v.Claims, v.Heights = map[components.Chunk]*wire.Claim{}, map[components.Chunk][]float64{}
	}
	switch m := message.(type) {
	case *wire.ChunkSnapshot:
		return v.snapshot(m)
	case *wire.ChunkUnload:
		if !v.Chunks[m.Chunk] {
			return fmt.Errorf("chunk %v is unloaded, but was not in view", m.Chunk)
		}
		delete(v.Chunks, m.Chunk)
		delete(v.Claims, m.Chunk)
		delete(v.Heights, m.Chunk)
		maps.DeleteFunc(v.Entities, func(_ components.EntityID, e *Seen) bool { return e.Chunk.Value == m.Chunk })
	case *wire.TerrainUpdate:
		if !v.Chunks[m.Chunk] {
			return fmt.Errorf("chunk %v is shaped, but was not in view", m.Chunk)
		}
		v.Heights[m.Chunk] = m.Heights
	case *wire.ClaimUpdate:
		maps.DeleteFunc(v.Claims, func(_ components.Chunk, c *wire.Claim) bool { return c.ID == m.Released })
		for _, chunk := range cmp.Or(m.Claim, &wire.Claim{}).Chunks {
			if v.Chunks[chunk] {
				v.Claims[chunk] = m.Claim
			}
		}
	case *compact.Moves:
		for i := range m.Moves {
			e := v.Entities[m.Moves[i].ID]
			if e == nil || e.Components.Movement == nil {
				return fmt.Errorf("%v moves, but was no walker in view", m.Moves[i].ID)
			}
			m.Moves[i].Apply(&e.Components)
		}
	case *wire.WorldUpdate:
		v.Ticks = m.Ticks
		for _, record := range m.Entities {
			if err := v.update(record); err != nil {
				return err
			}
		}
		for _, id := range m.Removed {
			if v.Entities[id] == nil {
				return fmt.Errorf("%v is removed, but was not in view", id)
			}
			delete(v.Entities, id)
		}
	}
	return nil
}

func (v *View) snapshot(m *wire.ChunkSnapshot) error {
	if v.Chunks[m.Chunk] {
		return fmt.Errorf("chunk %v is sent twice", m.Chunk)
	}
	v.Heights[m.Chunk] = m.Terrain.Heights
	if v.Chunks[m.Chunk], v.Ticks = true, m.Ticks; m.Claim != nil {
		v.Claims[m.Chunk] = m.Claim
	}
	for _, record := range m.Entities {
		e := &Seen{Chunk: components.Some(m.Chunk)}
		if err := codec.Decode(record, &e.Entity); err != nil {
			return err
		}
		if v.Entities[e.ID] != nil {
			return fmt.Errorf("%v is in two chunks", e.ID)
		}
		v.Entities[e.ID] = e
	}
	return nil
}

func (v *View) update(record jsontext.Value) error {
	var change struct {
		ID         components.EntityID `json:"Id"`
		Type       string
		Components map[string]jsontext.Value
	}
	if err := json.Unmarshal(record, &change); err != nil {
		return err
	}
	if change.Type != "" {
		v.Entities[change.ID] = new(Seen)
	}
	e := v.Entities[change.ID]
	if e == nil {
		return fmt.Errorf("%v changes, but was not in view", change.ID)
	}
	// Decoding merges, and a changed component replaces the old, so those are cleared first.
	for name := range change.Components {
		if err := codec.Decode(fmt.Appendf(nil, `{%q:null}`, name), &e.Components); err != nil {
			return err
		}
	}
	if err := codec.Decode(record, e); err != nil {
		return err
	}
	if !e.Chunk.Set || !v.Chunks[e.Chunk.Value] {
		return fmt.Errorf("%v is in no chunk of the view", change.ID)
	}
	return nil
}
