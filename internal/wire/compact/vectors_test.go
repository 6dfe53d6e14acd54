package compact_test

import (
	"bytes"
	"encoding/hex"
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/compact"
)

var add = flag.Bool("add-vectors", false, "add the frames that the published vectors lack")

const vectorsFile = "../../../docs/examples/binary-vectors.json"

type connection struct {
	About string
	compact.Grid
	Frames []frame
}

type frame struct {
	About     string
	Hex       string
	Messages  []jsontext.Value `json:",omitzero"`
	Malformed bool             `json:",omitzero"`
}

func readVectors(t testing.TB) (all []connection) {
	text, err := os.ReadFile(vectorsFile)
	if err == nil {
		err = codec.Decode(text, &all)
	}
	if err != nil && !*add {
		t.Fatal(err)
	}
	return all
}

func (f frame) decoded(decoder *compact.Decoder) frame {
	message, _ := hex.DecodeString(f.Hex)
	messages, err := decoder.Decode(message)
	f.Messages, f.Malformed = nil, err != nil
	for _, m := range messages {
		f.Messages = append(f.Messages, wire.Encode(m))
	}
	return f
}

func TestThePublishedVectorsDecode(t *testing.T) {
	for _, c := range readVectors(t) {
		decoder := compact.NewDecoder(c.Grid)
		for _, want := range c.Frames {
			if got := want.decoded(decoder); !bytes.Equal(codec.Append(nil, got), codec.Append(nil, want)) {
				t.Errorf("got  %s\nwant %s", codec.Append(nil, got), codec.Append(nil, want))
			}
		}
	}
}

// The format is released, so a vector is only ever added.
func TestTheWriterMakesThePublishedVectors(t *testing.T) {
	published := readVectors(t)
	for i, c := range vectors(t) {
		if i == len(published) && *add {
			decoder := compact.NewDecoder(c.Grid)
			for j := range c.Frames {
				c.Frames[j] = c.Frames[j].decoded(decoder)
			}
			published = append(published, c)
		}
		for j, f := range c.Frames {
			if want := published[i].Frames[j].Hex; f.Hex != want {
				t.Errorf("%s:\ngot  %s\nwant %s", f.About, f.Hex, want)
			}
		}
	}
	if *add {
		text := []byte("[")
		for _, c := range published { // a frame to a line
			line, _ := json.Marshal(c)
			text = append(append(text, bytes.ReplaceAll(line, []byte(`{"About"`), []byte("\n"+`{"About"`))...), ',')
		}
		if err := os.WriteFile(vectorsFile, append(text[:len(text)-1], "\n]\n"...), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func vectors(t *testing.T) []connection {
	entity := func(head int, rest string) *components.Entity {
		doc := new(components.Entity)
		if err := codec.Decode(fmt.Appendf(nil, `{"Id":"%08x-5911-4421-8b20-c1775f121a6e",%s}`, head, rest), doc); err != nil {
			t.Fatal(err)
		}
		return doc
	}
	walker := func(head int, name, components string) *components.Entity {
		return entity(head, `"Type":"character","Name":"`+name+`","Owner":"world","Persistence":"Persistent","Components":{`+
			components+`}`)
	}
	c := connection{
		About: "a view that is used in every way", Grid: compact.Grid{ChunkSizeMeters: 32, ViewRadiusChunks: 4},
	}
	s := newSender(c.Grid, 4, 1000)
	sent := func(about string) {
		c.Frames = append(c.Frames, frame{About: about, Hex: hex.EncodeToString(s.message())})
	}
	west, east := compact.Plot{Chunk: components.Chunk{X: -1}, BaseMm: 1000}, compact.Plot{BaseMm: 1200}
	leg := func(slot uint32, precision compact.Precision, components string) {
		set := walker(0, "", components).Components
		s.Leg(slot, set.Transform, set.Movement, precision)
	}

	sent("only the time")
	s.flatLand(west)
	sent("level land")
	heights, biomes := make([]int32, 289), make([]components.BiomeType, 289)
	for i := range heights {
		heights[i], biomes[i] = int32(1100+i%17*(i/17)*3-i%5), components.BiomeType(2+i/100)
	}
	s.BeginLand(&s.Sections, east, heights, biomes, []byte(
		`{"Id":"00000001-5911-4421-8b20-c1775f121a6e","Owner":"world","OwnerName":"","Chunks":[{"X":0,"Z":0}],"Public":"Use"}`))
	for i, scale := range []string{"1.2", "0.7"} {
		s.Natural(entity(0xfffffff8+i, `"Type":"rock","Name":"Rock","Owner":"world","Persistence":"Aggregatable",`+
			`"Natural":{"Kind":"Rock","Variant":1},"Components":{"transform":{"Position":{"X":3.5,"Y":1.213,"Z":`+scale+
			`},"Yaw":27.5},"visual":{"Key":"rock.1","Scale":`+scale+`}}`))
	}
	s.End()
	sent("rough land with a claim and two rocks")

	s.BeginPage(&s.Sections, west)
	s.Entity(0, walker(7, "Renée", `"transform":{"Position":{"X":-3.25,"Y":1,"Z":8},"Yaw":90},"movement":{"SpeedMetersPerSecond":1.4,`+
		`"Target":{"X":2.001,"Y":1.1,"Z":8},"Since":990,"WanderRadiusMeters":16,"Home":{"X":-9,"Y":1,"Z":7.5}}`), compact.Full)
	s.Entity(1, walker(9, "Renèe, too", `"transform":{"Position":{"X":-20.1,"Y":1,"Z":30.9}},"movement":{"SpeedMetersPerSecond":4,`+
		`"Target":{"X":-14.4,"Y":1,"Z":20.2},"Since":999}`), compact.Rough)
	s.Entity(200, walker(3, "Post", `"transform":{"Position":{"X":-1.0005,"Y":1,"Z":2}}`), compact.Full)
	s.End()
	sent("a page: an exact walker, a rough one, and a thing whose place is in its text")

	s.BeginLegs(&s.Sections, west)
	leg(0, compact.Exact, `"transform":{"Position":{"X":-2,"Y":1,"Z":8},"Yaw":48},"movement":{"Target":{"X":21.849,"Y":0.98,"Z":29.336},`+
		`"Since":1007,"Goal":{"X":55.374,"Y":0.975,"Z":59.33},"Routed":true}`)
	leg(1, compact.Exact, `"transform":{"Position":{"X":-14.4,"Y":1,"Z":20.2},"Yaw":-152},"movement":{"Since":1008,`+
		`"Blocked":{"Reason":"Solid","Entity":"00000003-5911-4421-8b20-c1775f121a6e"}}`)
	s.End()
	sent("a leg on the way to a goal, and a walker that has been stopped")
	s.BeginLegs(&s.Sections, west)
	leg(0, compact.Exact, `"transform":{"Position":{"X":-2,"Y":1,"Z":8},"Yaw":12},"movement":{"Target":{"X":-2,"Y":9,"Z":8},`+
		`"Since":1010,"Goal":{"X":-2,"Y":9,"Z":8},"Flying":true}`)
	leg(1, compact.Exact, `"transform":{"Position":{"X":-14.4,"Y":1,"Z":20.2},"Yaw":-170},"movement":{"Since":1010,`+
		`"Target":{"X":-19.957,"Y":1,"Z":-11.314},"Goal":{"X":-23.082,"Y":1,"Z":-29.04},"Blocked":{"Reason":"ClosedLand"}}`)
	s.End()
	sent("a flight to its goal, and a leg along Z")

	s.Cross(&s.Sections, compact.Crossing{From: west, To: east, FromSlot: 0, ToSlot: 5}, nil, nil, compact.Exact)
	moving := walker(0, "", `"transform":{"Position":{"X":-0.1,"Y":1,"Z":3}},"movement":{"Target":{"X":9,"Y":1,"Z":4},"Since":1011}`)
	s.Cross(&s.Sections, compact.Crossing{From: west, To: east, FromSlot: 1, ToSlot: 300}, moving.Components.Transform,
		moving.Components.Movement, compact.Rough)
	record := `{"Id":"00000007-5911-4421-8b20-c1775f121a6e","Components":{"visual":{"Key":"design","Scale":2}}}`
	s.BeginRecords(&s.Sections, len(record))
	s.Bytes = append(s.Bytes, record...)
	sent("two crossings, one with a rough leg, and a changed component")

	s.BeginPage(&s.Sections, east)
	s.Empty(4)
	s.Empty(5)
	s.Moved(300, moving.Components.Transform, moving.Components.Movement, compact.Full)
	s.End()
	s.BeginPage(&s.Sections, west)
	s.Entity(200, walker(7, "Renée", `"transform":{"Position":{"X":-4,"Y":1,"Z":4}},"movement":{"SpeedMetersPerSecond":1.4}`), compact.Full)
	s.End()
	sent("a walker that leaves its slot and takes the post's, which alone is removed")

	for i, name := range []string{"ada", "bo"} {
		s.Chat(&s.Sections, &wire.Chat{
			ID: components.EventID{3: byte(40 + i), 9: 5}, From: components.PlayerOwner(components.PlayerID{3: byte(i), 9: 5}),
			FromName: name, Text: []string{`Tea, "or" 茶?`, "cafe"}[i], Ticks: 1015,
		})
	}
	sent("two lines of chat")
	s.BeginPage(&s.Sections, east)
	s.Empty(300)
	s.End()
	s.Unload(&s.Sections, east.Chunk)
	s.flatLand(compact.Plot{Chunk: components.Chunk{X: 9, Z: -9}, BaseMm: -2500})
	sent("a removal, an unload, and another chunk with the same handle")

	s.BeginPage(&s.Sections, west)
	const first, second = `"Order":"00000051-5911-4421-8b20-c1775f121a6e"`, `"Order":"00000052-5911-4421-8b20-c1775f121a6e"`
	const place, onALeg = `"transform":{"Position":{"X":-4,"Y":1,"Z":4}},"movement":{`, `"Target":{"X":-4,"Y":1,"Z":7},`
	for i := range 4 {
		s.Entity(uint32(i), walker(20+i, "Led", place+onALeg+first+`,"Stop":2}`), compact.Full)
	}
	s.End()
	sent("four walkers in one routine")
	s.BeginLegs(&s.Sections, west)
	leg(0, compact.Exact, place+onALeg+second+`}`)
	leg(1, compact.Rough, place+onALeg+first+`,"Stop":3}`)
	leg(2, compact.Exact, place+first+`,"Stop":40}`)
	leg(3, compact.Rough, place+`"Blocked":{"Reason":"Water"}}`)
	s.End()
	sent("another order, a rough leg without its stop, a wait at a stop, and an order that has ended at water")

	all := []connection{c}
	for _, bad := range []frame{
		{About: "no time"}, {About: "an unknown kind of section", Hex: "01f0"},
		{About: "a chunk that is not in view", Hex: "013000"},
		{About: "land that ends early", Hex: c.Frames[1].Hex[:12]}, {About: "a template that was not given", Hex: "018008"},
		{About: "a number that is too large", Hex: "017000000000000000ff"},
	} {
		all = append(all, connection{About: "a malformed frame", Grid: c.Grid, Frames: []frame{bad}})
	}
	return all
}

// A damaged frame follows the good ones before it, so that it finds chunks, slots and templates to name.
func FuzzDecode(f *testing.F) {
	c := readVectors(f)[0]
	var good [][]byte
	for i, frame := range c.Frames {
		message, _ := hex.DecodeString(frame.Hex)
		good = append(good, message)
		f.Add(uint8(i), message)
	}
	f.Fuzz(func(t *testing.T, after uint8, message []byte) {
		decoder, view := compact.NewDecoder(c.Grid), new(client.View)
		for _, before := range good[:int(after)%len(good)] {
			apply(t, decoder, view, before)
		}
		messages, err := decoder.Decode(message)
		if (err == nil) == (len(messages) == 0) {
			t.Fatalf("%d messages, and the error %v", len(messages), err)
		}
		for _, m := range messages {
			_ = view.Apply(m) // it may not fit the view, but must not panic
		}
	})
}
