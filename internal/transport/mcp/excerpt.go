package mcp

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/wire"
)

type getArguments struct {
	namedDesign
	PartIDs    []string    `json:"partIds" range:"1..256" about:"Only these parts. A shorthand entry's id gives all that it made."`
	ScriptPath string      `json:"scriptPath" about:"Only this script, such as /main.lua."`
	Field      designField `json:"field" about:"Only this field. partIds lists the parts' ids alone."`
	Skip       int         `json:"skip" range:"0..1000000" about:"Entries, or a script's lines, that an earlier answer gave."`
	Full       bool        `json:"full" about:"Give all that is asked for, however long."`
}

type designField string

func (*designField) shape() *shape {
	return &shape{
		Type: "string",
		Enum: []string{"name", "entityType", "parts", "partIds", "includes", "materials", "scripts", "capability"},
	}
}

func (f *designField) UnmarshalText(text []byte) error {
	names := f.shape().Enum
	at := slices.IndexFunc(names, func(name string) bool {
		return strings.EqualFold(name, strings.ReplaceAll(string(text), "_", ""))
	})
	if at < 0 {
		return invalid("%s is not one of %s", components.Quote(string(text)), listed(names))
	}
	*f = designField(names[at])
	return nil
}

// window returns a design with only some of its lists' entries, and how many there are in all.
func (s spelt) window(skip, n int) (cut spelt, entries int) {
	bounds := func(length int) (from, to int) {
		from, to = min(length, max(0, skip-entries)), min(length, max(0, skip+n-entries))
		entries += length
		return from, to
	}
	s.Parts, s.Includes = within(s.Parts, bounds), within(s.Includes, bounds)
	s.Scripts, s.Materials = within(s.Scripts, bounds), within(s.Materials, bounds)
	return s, entries
}

func within[T any](list []T, bounds func(length int) (from, to int)) []T {
	from, to := bounds(len(list))
	return list[from:to]
}

// excerpt is some of a design: how many entries or lines it has, and what shows a run of them.
type excerpt struct {
	count int
	show  func(skip, n int) (field string, data any, text string)
}

func getDesign(c *call, in *getArguments) (answer, error) {
	result, err := c.act(&wire.GetBlueprint{BlueprintID: in.DesignID})
	if err != nil {
		return answer{}, err
	}
	done := c.work()
	d := result.Blueprint
	author, size := c.loop.World.NameOf(d.Author), c.sizeOf(d)
	wanted, err := excerptOf(d, in)
	if done(); err != nil {
		return answer{}, err
	}
	left := max(0, wanted.count-in.Skip)
	return c.fit(left, allIf(in.Full), func(n int) answer {
		field, data, text := wanted.show(min(in.Skip, wanted.count), n)
		a := tell(object{"designId": d.ID, "author": author, "size": size, field: data}, "By %s. Size: %s m.\n%s",
			called(d.Author, author), encode(size), text)
		a.foreign = !d.Author.IsWorld()
		a.leftOut(left-n, "in all it has parts: %d, includes: %d, scripts: %d, materials: %d. Set full to have them, or "+
			"skip %d, or ask for partIds, a scriptPath or a field.",
			len(d.Parts), len(d.Includes), len(d.Scripts), len(d.Materials), in.Skip+n)
		return a
	}), nil
}

func excerptOf(d *design.Design, in *getArguments) (excerpt, error) {
	whole, field := spell(d), string(in.Field)
	switch {
	case in.ScriptPath != "" && (len(in.PartIDs) > 0 || field != "" && field != "scripts"),
		len(in.PartIDs) > 0 && field != "" && field != "parts" && field != "partIds":
		return excerpt{}, invalid("Give one of partIds, scriptPath and field.")
	case in.ScriptPath != "":
		return scriptExcerpt(d, in.ScriptPath)
	case len(in.PartIDs) > 0:
		named := make([]bool, len(d.Parts))
		for _, id := range in.PartIDs {
			found := false
			for i := range d.Parts {
				names := d.Parts[i].Names(id)
				found, named[i] = found || names, named[i] || names
			}
			if !found {
				return excerpt{}, invalid("In that design %s.", design.NoSuchPart(d, id))
			}
		}
		all := whole.Parts
		whole.Parts = nil
		for i := range all {
			if named[i] {
				whole.Parts = append(whole.Parts, all[i])
			}
		}
		if field == "" {
			field = "parts"
		}
	}
	return fieldExcerpt(whole, field), nil
}

// fieldExcerpt is one field of a design, or with no name all of them.
func fieldExcerpt(whole spelt, field string) excerpt {
	if field != "" {
		only := map[string]spelt{
			"parts": {Parts: whole.Parts}, "partIds": {Parts: whole.Parts}, "includes": {Includes: whole.Includes},
			"scripts": {Scripts: whole.Scripts}, "materials": {Materials: whole.Materials},
		}[field]
		only.Name, only.EntityType, only.Capability = whole.Name, whole.EntityType, whole.Capability
		whole = only
	}
	_, entries := whole.window(0, 0)
	return excerpt{entries, func(skip, n int) (string, any, string) {
		cut, _ := whole.window(skip, n)
		shown := jsontext.Value(encode(cut))
		switch field {
		case "":
		case "partIds":
			ids := make([]string, len(cut.Parts))
			for i, p := range cut.Parts {
				ids[i] = p.ID
			}
			return field, ids, listed(ids)
		default:
			var fields map[string]jsontext.Value
			_ = json.Unmarshal(shown, &fields) // it has just been written
			shown = jsontext.Value(encode(map[string]jsontext.Value{field: fields[field]}))
		}
		return "design", shown, string(shown)
	}}
}

func scriptExcerpt(d *design.Design, path string) (excerpt, error) {
	var paths []string
	for _, file := range d.Scripts {
		if paths = append(paths, quote(file.Path)); strings.TrimPrefix(file.Path, "/") != strings.TrimPrefix(path, "/") {
			continue
		}
		lines := slices.Collect(strings.Lines(file.Source))
		return excerpt{len(lines), func(skip, n int) (string, any, string) {
			source := strings.Join(lines[skip:skip+n], "")
			return "script", script{file.Path, source}, quote(file.Path) + ":\n" + block(source)
		}}, nil
	}
	return excerpt{}, invalid("That design has no script %s. It has %s.", components.Quote(path), listed(paths))
}
