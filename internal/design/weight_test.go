package design

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
)

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestBytesIsWhatADesignHoldsWhenSavedAndWhenRead(t *testing.T) {
	list := func(n int, item func(int) string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = item(i)
		}
		return strings.Join(items, ",")
	}
	parts := func(n int, fields string) string {
		return `"parts":[` + list(n, func(int) string { return `{"solid":false` + fields + `}` }) + `]`
	}
	path := list(33, func(i int) string { return fmt.Sprintf("[%v,1,%d]", float64(i)/4, i%2) })
	scripts := list(7, func(i int) string {
		folders, comment := strings.Repeat("/a", 7), strings.Repeat("x", 33000)
		return fmt.Sprintf(`{"path":"/%d%s.lua","source":"--%s"}`, i, folders, comment)
	})
	for name, fields := range map[string]string{
		"one part": parts(1, ""),
		"cubes":    parts(129, `,"colour":"#123"`),
		"ribbons":  parts(129, `,"shape":"ribbon","path":[`+path+`]`),
		"padding":  parts(8, `,"tag":"a`+strings.Repeat(" ", 20000)+`"`),
		"scripts":  parts(1, "") + `,"capability":{"computer":true},"scripts":[` + scripts + `]`,
	} {
		admit := func() *Design {
			return admitTo(t, NewCatalogue(), `{"name":"It",`+fields+`}`).Design()
		}
		row := codec.Append(nil, admit())
		read := func() *Design {
			d := new(Design)
			if err := codec.Decode(row, d); err != nil {
				t.Fatal(err)
			}
			return d
		}
		if saved, loaded := admit().Bytes(), read().Bytes(); saved != loaded {
			t.Errorf("%s: it is %d bytes when saved, and %d when read", name, saved, loaded)
		}
		for _, obtain := range []func() *Design{admit, read} {
			const copies = 16
			c, author, before := NewCatalogue(), components.PlayerOwner(components.PlayerID{1}), liveHeap()
			for i := range copies {
				d := obtain()
				for n := range 20 { // as a character that travels does
					d = d.As(components.BlueprintID{byte(i)}, author, fmt.Sprint("It ", n), false)
				}
				d.Model()
				d.Disk()
				c.Put(d)
			}
			held := (liveHeap() - before) / copies
			counted := c.Bytes(author) / copies
			if held > counted+counted/20 || counted > held+held/4+recordBytes {
				t.Errorf("%s: it holds %d bytes, and is counted as %d", name, held, counted)
			}
			t.Log(name, held, counted)
		}
		runtime.KeepAlive(row)
		runtime.KeepAlive(fields)
	}
}

func BenchmarkACatalogueOf4000(b *testing.B) {
	c, author := NewCatalogue(), func(i int) components.OwnerID { return components.PlayerOwner([16]byte{1, byte(i)}) }
	for i := range 4000 {
		c.Put(&Design{
			ID: components.BlueprintID{byte(i), byte(i >> 8), 1}, Name: fmt.Sprint(strings.Repeat("a", 56), i),
			EntityType: fmt.Sprint("type", i), Author: author(i % 8),
		})
	}
	point := func(i int) string { return fmt.Sprintf("[%v,1.001,%d.001],", float64(i)/8, i%2) }
	path := ""
	for i := range 64 {
		path += point(i)
	}
	part := `{"solid":false,"shape":"ribbon","path":[` + strings.TrimSuffix(path, ",") + `]}`
	text := `{"name":"It","parts":[` + strings.Repeat(part+",", 255) + part + `]}`
	draft, problems := Admit([]byte(text), MCP, Limits{ChunkSizeMeters: 32}, c)
	if problems != nil {
		b.Fatal(problems)
	}
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			plan, _ := c.PlanSave(draft, author(0), components.BlueprintID{2}, 501, nil)
			draft.Row(plan.Design)
			c.Put(plan.Design)
			c.Delete(plan.Design.ID)
		}
	})
	b.Run("supersede", func(b *testing.B) {
		for b.Loop() {
			codec.Append(nil, draft.Design())
		}
	})
	for name, search := range map[string]string{"list": "", "search": strings.Repeat("a", 30) + "b"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c.List(search, components.BlueprintID{}, 100)
			}
		})
	}
}
