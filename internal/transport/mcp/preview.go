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
		"Draws and reviews a design, saved or not. It may be seen from any side or cut open. Nothing is saved. "+
			"The review is for gaps, floating parts and low ceilings. To see stairs and rooms, give cutAboveHeight or "+
			"cutNearFraction. Give either the fields of world_create_design, or the designId of a saved design.",
		`{"parts":[{"shape":"cone","material":"thatch","position":[0,1,0],"scale":[3,2,3]}]}`, preview)
}

type previewArguments struct {
	DesignID components.BlueprintID `json:"designId,omitzero" about:"A saved design, in place of the other fields."`
	Name     *unread[string]        `json:"name"`
	designFields
	Views           []view   `json:"views,omitzero" range:"1..6" about:"If not front and top; or with an angle or a cut, isometric."`
	SizePixels      int      `json:"sizePixels,omitzero" range:"64..1024" about:"The side of each picture. 256 if left out."`
	BearingDegrees  *float64 `json:"bearingDegrees" about:"Where the viewer is, in place of each view's: 0 is in front (+z), and 90 at +x."`
	PitchDegrees    *float64 `json:"pitchDegrees" about:"How high the viewer is, in place of each view's: from 0 (level) to 90 (overhead)."`
	CutAboveHeight  *float64 `json:"cutAboveHeight" about:"Metres. All that is higher is cut away."`
	CutNearFraction *float64 `json:"cutNearFraction" about:"Cuts away this much of the side towards the viewer: 0.5 is half, and 0.95 the most."`
	Strays          strays   `json:",embed"`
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
	options := render.Options{
		BearingDegrees: in.BearingDegrees, PitchDegrees: in.PitchDegrees, CutAboveHeight: in.CutAboveHeight,
		CutNearFraction: in.CutNearFraction,
	}
	if err := options.Check(); err != nil {
		return answer{}, invalid("%v.", err)
	}
	views := []render.View{render.Front, render.Top}
	if len(in.Views) > 0 {
		views = nil
	} else if options != (render.Options{}) {
		views = []render.View{render.Isometric}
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
	pixels := cmp.Or(render.Size(in.SizePixels), render.Medium) // small, for a model's context
	made, err := c.previewer.Draw(c.request.Context(), c.Address, source, views, pixels, options)
	if err != nil {
		return answer{}, err
	}
	size := c.sizeOf(made.Design)
	return c.reviewed(made.Report, func() answer {
		a := tell(object{"name": made.Design.Name, "size": size, "parts": len(made.Design.Parts), "views": views},
			"%s is %v m along x, %v m high and %v m along z. Parts: %d. Nothing was saved. The pictures, in order: %v.",
			quote(made.Design.Name), size[0], size[1], size[2], len(made.Design.Parts), views)
		if options != (render.Options{}) {
			describeViews(&a, views, options)
		}
		a.pngs, a.foreign = made.PNGs, !in.DesignID.IsZero()
		return a
	}), nil
}

// describeViews says how the pictures differ from the views that they are named after.
func describeViews(a *answer, views []render.View, options render.Options) {
	var angles []object
	for _, one := range views {
		bearing, pitch := options.Angles(one)
		angles = append(angles, object{"bearingDegrees": bearing, "pitchDegrees": pitch})
		a.add("The %s view is from a bearing of %v and a pitch of %v degrees.", one, bearing, pitch)
	}
	if a.data["angles"] = angles; options.CutAboveHeight != nil || options.CutNearFraction != nil {
		a.data["cutAway"] = true
		a.add("Where a part has been cut through, it is dark.")
	}
}

// toPreview returns what reads the design. As in the gallery, a saved design is drawn for anybody, and any other only
// for somebody who has signed in.
func (c *call) toPreview(in *previewArguments) (func() (*design.Design, error), error) {
	switch described := (in.designFields != designFields{}); {
	case !in.DesignID.IsZero() && described:
		return nil, invalid("Give either designId or parts, and not both.")
	case !in.DesignID.IsZero() && len(in.Strays) > 0:
		stray := slices.Min(slices.Collect(maps.Keys(in.Strays)))
		return nil, invalid("%s is not an argument. With designId, the only others are views, sizePixels, "+
			"bearingDegrees, pitchDegrees, cutAboveHeight and cutNearFraction.", components.Quote(stray))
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
