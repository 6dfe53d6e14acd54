// Package offline checks, draws and exports a design file with no world, as a new world with the default settings
// would. It reads the file that it is given and writes the picture that it is asked for, and touches nothing else.
package offline

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/gltf"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/design/review"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/design/svg/tidy"
)

// Verdict is what a world would say of a design: its problems, or else its review.
type Verdict struct {
	Valid    bool                  `json:"valid"`
	Name     string                `json:"name,omitzero"`
	Parts    int                   `json:"parts,omitzero"`
	Size     [3]float64            `json:"size,omitzero"` // in metres
	Problems design.Problems       `json:"problems"`
	Findings []review.CamelFinding `json:"findings"`
	Floors   []review.CamelFloor   `json:"floors,omitempty"`

	floorsLine string
}

func (v Verdict) String() string {
	if !v.Valid {
		return "problem: " + strings.Join(v.Problems, "\nproblem: ")
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s is valid. Parts: %d. Size: %v by %v by %v m. Findings: %d.",
		components.Quote(v.Name), v.Parts, v.Size[0], v.Size[1], v.Size[2], len(v.Findings))
	if v.floorsLine != "" {
		text.WriteString("\n" + v.floorsLine)
	}
	for _, f := range v.Findings {
		fmt.Fprintf(&text, "\n%v %s: %s", f.Severity, f.Code, f.Message)
	}
	return text.String()
}

// Check validates and reviews a file in the MCP spelling. Its error is about the file, and never the design in it.
func Check(path string) (Verdict, error) {
	pieces, problems, err := admit(path)
	if pieces == nil {
		return Verdict{Problems: problems}, err
	}
	d := pieces[0].Design
	size, report := d.Model().Size(), review.Whole(d)
	return Verdict{
		Valid: true, Name: d.Name, Parts: len(d.Parts), Size: [3]float64{size.X, size.Y, size.Z},
		Findings: review.Camel(report.Findings), Floors: report.Floors.Camel(), floorsLine: report.Floors.String(),
	}, nil
}

// Render draws the design in one file as a PNG in another.
func Render(path string, view render.View, size render.Size, options render.Options, picturePath string) error {
	if err := options.Check(); err != nil {
		return err
	}
	pieces, err := piecesFor(path, "picture", picturePath)
	if err != nil {
		return err
	}
	return os.WriteFile(picturePath, options.PNG(pieces, view, size), 0o666)
}

// Export returns the design in one file as glTF, for its caller to write to another.
func Export(path, exportPath string) ([]byte, error) {
	pieces, err := piecesFor(path, "export", exportPath)
	if err != nil {
		return nil, err
	}
	return gltf.Design(pieces)
}

// piecesFor admits a design of which something is to be made in another file.
func piecesFor(path, what, outPath string) ([]design.Piece, error) {
	pieces, problems, err := admit(path)
	switch {
	case err != nil:
		return nil, err
	case problems != nil:
		return nil, problems
	case sameFile(path, outPath):
		return nil, fmt.Errorf("the %s would replace the design in %s: give --out another file", what, path)
	}
	return pieces, nil
}

// Tidy turns the drawing in a file into one that a design may carry.
func Tidy(path string) (tidy.Result, error) {
	raw, err := readPast(path, tidy.MaxBytes)
	if err != nil {
		return tidy.Result{}, err
	}
	return tidy.Drawing(raw)
}

// readPast reads no more of a file than shows it to be over a limit.
func readPast(path string, maxBytes int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(maxBytes)+1))
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func admit(path string) ([]design.Piece, design.Problems, error) {
	settings := config.Default()
	raw, err := readPast(path, settings.Mcp.MaxBodyBytes)
	if err != nil {
		return nil, nil, err
	}
	if len(raw) > settings.Mcp.MaxBodyBytes {
		return nil, design.TooLarge(settings.Mcp.MaxBodyBytes), nil
	}
	catalogue := design.NewCatalogue()
	for _, d := range shipped.Catalogue(settings.World.StartingCatalogue) {
		catalogue.Put(d)
	}
	draft, problems := design.Admit(raw, design.MCP, design.LimitsOf(&settings), catalogue)
	if problems != nil {
		return nil, problems, nil
	}
	return catalogue.PiecesOf(draft.Design()), nil, nil
}
