package mcp

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/wire"
)

func previewTool() tool {
	return define("world_preview_design", "See a design", reads,
		"Draws a design from the front and from the top, and reviews it for gaps, floating parts and low ceilings. Saves "+
			"nothing. "+
			"Give either the fields of world_create_design, or the designId of a saved design.",
		`{"parts":[{"shape":"cone","material":"thatch","position":[0,1,0],"scale":[3,2,3]}]}`, preview)
}

type previewArguments struct {
	DesignID components.BlueprintID `json:"designId,omitzero" about:"A saved design, in place of the other fields."`
	Name     *unread[string]        `json:"name"`
	designFields
	Views  []view `json:"views,omitzero" range:"1..6" about:"If not front and top."`
	Strays strays `json:",embed"`
}

type view struct{ render.View }

func (*view) shape() *shape {
	s := &shape{Type: "string"}
	for _, one := range render.Views() {
		s.Enum = append(s.Enum, string(one))
	}
	return s
}

func preview(c *call, in *previewArguments) (answer, error) {
	views := []render.View{render.Front, render.Top}
	if len(in.Views) > 0 {
		views = nil
	}
	for _, one := range in.Views {
		if !slices.Contains(views, one.View) {
			views = append(views, one.View)
		}
	}
	source, err := c.toPreview(in)
	if err = cmp.Or(c.pay(), err); err != nil {
		return answer{}, err
	}
	// small, for a model's context
	made, err := c.previewer.Draw(c.request.Context(), c.Address, source, views, render.Medium)
	if err != nil {
		return answer{}, err
	}
	size := c.sizeOf(made.Design)
	return c.reviewed(made.Report, func() answer {
		a := tell(object{"name": made.Design.Name, "size": size, "parts": len(made.Design.Parts), "views": views},
			"%s is %v m along x, %v m high and %v m along z. Parts: %d. Nothing was saved. The pictures, in order: %v.",
			quote(made.Design.Name), size[0], size[1], size[2], len(made.Design.Parts), views)
		a.pngs, a.foreign = made.PNGs, !in.DesignID.IsZero()
		return a
	}), nil
}

// toPreview returns what reads the design. As in the gallery, a saved design is drawn for anybody, and any other only
// for somebody who has signed in.
func (c *call) toPreview(in *previewArguments) (func() (*design.Design, error), error) {
	switch described := (in.designFields != designFields{}); {
	case !in.DesignID.IsZero() && described:
		return nil, invalid("Give either designId or parts, and not both.")
	case !in.DesignID.IsZero() && len(in.Strays) > 0:
		stray := slices.Min(slices.Collect(maps.Keys(in.Strays)))
		return nil, invalid("%s is not an argument. With designId, the only other is views.", components.Quote(stray))
	case !in.DesignID.IsZero():
		result, err := c.act(&wire.GetBlueprint{BlueprintID: in.DesignID})
		return func() (*design.Design, error) { return result.Blueprint, nil }, err
	case !described && len(in.Strays) == 0:
		return nil, invalid("Give either the designId of a saved design, or the parts of a new one.")
	}
	name := cmp.Or(in.Name, &unread[string]{jsontext.Value(`"Preview"`)})
	written := encode(createArguments{Name: name, designFields: in.designFields, Strays: in.Strays})
	return func() (*design.Design, error) {
		draft, problems := design.Admit(written, design.MCP, design.LimitsOf(c.config), c.loop.World.Designs)
		if problems != nil {
			return nil, &wire.Refusal{Code: wire.Invalid, Sentence: problems.Error(), Details: wire.Details{Problems: problems}}
		}
		return draft.Design(), nil
	}, c.needPlayer("preview a design that is not saved")
}
