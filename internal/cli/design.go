package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/throng/throng/internal/design/offline"
	"github.com/throng/throng/internal/design/render"
)

type designCommand struct {
	Check  designCheckCommand  `cmd:"" help:"Validate and review a design file."`
	Render designRenderCommand `cmd:"" help:"Draw a design file as a PNG."`
	Export designExportCommand `cmd:"" help:"Write a design file as glTF, for Blender."`
	Tidy   designTidyCommand   `cmd:"" name:"tidy-svg" help:"Print an editor's SVG file as a drawing that a design may carry."`
}

type designFile struct {
	File string `arg:"" help:"A design, as JSON in the MCP spelling."`
}

type designCheckCommand struct {
	designFile
	reporting
}

func (c *designCheckCommand) Run() error {
	verdict, err := offline.Check(c.File)
	if err != nil {
		return err
	}
	if err := report(c.reporting, verdict); err != nil || verdict.Valid {
		return err
	}
	return fmt.Errorf("the design in %s was refused", c.File)
}

type designRenderCommand struct {
	designFile
	View render.View `default:"isometric" placeholder:"VIEW" help:"One of isometric (the default), front, back, left, right and top."`
	Size render.Size `default:"460" placeholder:"PIXELS" help:"From 64 to 1024, or thumb (190). 460 is the default."`

	BearingDegrees  *float64 `placeholder:"N" help:"Where the viewer is, in place of the view's: 0 is in front (+Z), and 90 at +X."`
	PitchDegrees    *float64 `placeholder:"N" help:"How high the viewer is, in place of the view's: from 0 (level) to 90 (overhead)."`
	CutAboveHeight  *float64 `placeholder:"METRES" help:"Cut away all that is higher, to show rooms."`
	CutNearFraction *float64 `placeholder:"N" help:"Cut away this much of the side towards the viewer, up to 0.95."`

	Out string `placeholder:"FILE" help:"Where to write the picture (default: NAME-VIEW.png, beside the design)."`
}

func (c *designRenderCommand) Run() error {
	out := cmp.Or(c.Out, fmt.Sprintf("%s-%s.png", strings.TrimSuffix(c.File, filepath.Ext(c.File)), c.View))
	options := render.Options{
		BearingDegrees: c.BearingDegrees, PitchDegrees: c.PitchDegrees, CutAboveHeight: c.CutAboveHeight,
		CutNearFraction: c.CutNearFraction,
	}
	if err := offline.Render(c.File, c.View, c.Size, options, out); err != nil {
		return err
	}
	_, err := fmt.Println("wrote", out)
	return err
}

type designTidyCommand struct {
	File string `arg:"" help:"A drawing, as an editor saved it."`
}

func (c *designTidyCommand) Run() error {
	result, err := offline.Tidy(c.File)
	if err != nil {
		return err
	}
	for _, loss := range result.Dropped {
		fmt.Fprintln(os.Stderr, loss)
	}
	_, err = fmt.Println(result.SVG)
	return err
}
