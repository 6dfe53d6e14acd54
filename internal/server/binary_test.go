package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gobwas/ws"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/throttle"
	"github.com/throng/throng/internal/wire"
)

func TestOnlyAClientThatAsksIsSentBinary(t *testing.T) {
	s := serve(t)
	for encoding, binary := range map[string]bool{"": false, "json": false, "binary": true, "Binary": true} {
		p := s.dial(nil)
		p.Encoding = encoding
		_, err := p.Hello("", "")
		check(t, err)
		if first, err := p.Next(); err != nil || first.Binary != binary {
			t.Errorf("with the encoding %q, a view begins with %q, %v", encoding, first.Bytes, err)
		}
	}
	p := s.dial(nil)
	p.say(`{"type":"hello","ProtocolVersion":1,"Encoding":"cbor","LoginName":"ada"}`)
	p.expectError(`The encoding must be json or binary, not "cbor".`)
	p.expectClose(ws.StatusPolicyViolation)
	s.join("ada") // the refused hello has not taken the name
}

func TestABinaryViewOnALinkThatStopsIsSentNothingMoreAndThenCatchesUp(t *testing.T) {
	s := serve(t, "World.ViewRadiusChunks=2", "Transport.ActionsPerSecond=100000")
	ada := s.join("ada")
	crate := ada.must(&wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: &wire.Place{X: 80}}).Entity
	var id struct {
		ID components.EntityID `json:"Id"`
	}
	check(t, json.Unmarshal(crate, &id))
	link, err := throttle.Open(t.Context(), s.URL, 32_000, 0)
	check(t, err)
	far, err := client.Dial(t.Context(), link.URL, nil)
	check(t, err)
	defer far.Close()
	far.Encoding = wire.EncodingBinary
	_, err = far.Hello("", "")
	check(t, err)
	check(t, far.SetDeadline(time.Now().Add(time.Minute)))
	var view client.View
	names := map[string]bool{}
	readUntil := func(name string) {
		for !names[name] {
			message, err := far.Receive()
			check(t, err)
			if check(t, view.Apply(message)); view.Entities[id.ID] != nil {
				names[view.Entities[id.ID].Name] = true
			}
		}
	}
	readUntil("Crate")

	link.BytesPerSecond.Store(0)
	renames := 0
	for began := time.Now(); time.Since(began) < 3*time.Second; renames++ {
		ada.must(&wire.RenameEntity{Entity: id.ID, Name: fmt.Sprint("crate ", renames)})
	}
	for i := range 10 {
		ada.must(&wire.RenameEntity{Entity: id.ID, Name: fmt.Sprint("stale ", i)})
	}
	ada.must(&wire.RenameEntity{Entity: id.ID, Name: "fresh"})
	link.BytesPerSecond.Store(32_000)
	readUntil("fresh")
	metrics := s.get(s.Admin.URL + "/metrics").body
	for _, name := range []string{
		`message_bytes_total{kind="snapshots"}`, `message_bytes_total{kind="updates"}`, `message_bytes_total{kind="results"}`,
		"listener_sent_bytes_total",
	} {
		if !strings.Contains(metrics, "\nthrong_"+name+" ") || strings.Contains(metrics, name+" 0\n") {
			t.Errorf("%s counts nothing", name)
		}
	}
	for name := range names {
		if strings.HasPrefix(name, "stale") {
			t.Errorf("it was sent the name %q", name)
		}
	}
}
