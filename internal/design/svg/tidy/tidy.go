// Package tidy turns a drawing as an editor saves it into one that package svg allows, and says what that lost. It
// reads the look of the file and writes it afresh, so none of the file's own text reaches the result. It loads nothing.
package tidy

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/throng/throng/internal/design/svg"
	"github.com/throng/throng/internal/design/svg/markup"
)

// The bounds on a file.
const (
	MaxBytes         = 1 << 20
	MaxElements      = 20_000
	MaxDepth         = 64
	MaxExpandedBytes = 4 << 20  // with every clone and entity written out
	MaxPoints        = 32 << 10 // in outlines, with every clone written out
	MaxStyleSteps    = 4 << 20  // selectors tried and properties set
)

const simplify = "In your editor, keep one tile of the pattern, delete small details, simplify its paths and save " +
	"again."

// ErrTooLarge refuses a file over MaxBytes.
var ErrTooLarge = fmt.Errorf("The file has more bytes than SvgImport.MaxBytes (%d). "+
	"Delete any photographs in it, and export it as plain SVG, without the editor's own data.", MaxBytes)

var (
	errElements = fmt.Errorf("The file has more elements than SvgImport.MaxElements (%d). %s", MaxElements, simplify)
	errDepth    = fmt.Errorf("The file's groups and clones are nested deeper than SvgImport.MaxDepth (%d). "+
		"Ungroup them in your editor, and save again.", MaxDepth)
	errExpanded = fmt.Errorf("With every copy written out, the file has more bytes than SvgImport.MaxExpandedBytes "+
		"(%d). %s",
		MaxExpandedBytes, simplify)
	errPoints = fmt.Errorf("The drawing has more points than SvgImport.MaxPoints (%d). %s", MaxPoints, simplify)
	errStyles = fmt.Errorf("The file's style sheets take more steps than SvgImport.MaxStyleSteps (%d). "+
		"Export it with presentation attributes in place of CSS.", MaxStyleSteps)
	errNotSVG = errors.New("This is not an SVG drawing. Export it from your editor as plain, uncompressed SVG.")
)

// Result is a drawing that svg.Check allows.
type Result struct {
	SVG string `json:"svg"`
	// Dropped has a sentence or two for each kind of thing that changed the look: what it was, and what to do.
	Dropped []string `json:"dropped"`
	// Changed is false for a file that was allowed as it stood, and is returned byte for byte.
	Changed bool `json:"changed"`
}

// Drawing tidies a file. An error is a refusal, in whole sentences that say what to do.
func Drawing(file []byte) (Result, error) {
	if len(file) > MaxBytes {
		return Result{}, ErrTooLarge
	}
	if utf8.Valid(file) && svg.Check(string(file)) == nil {
		return Result{SVG: string(file)}, nil
	}
	root, err := parse(file)
	if err != nil {
		return Result{}, err
	}
	r := &reader{byID: root.ByID(), open: map[*markup.Node]bool{}, servers: map[serverKey]string{}}
	r.cascade(root)
	p := r.picture(root)
	switch {
	case r.err != nil:
		return Result{}, r.err
	case len(p.items) == 0:
		return Result{}, errors.New(strings.Join(append(r.dropped,
			"There are no shapes to show. Draw some on the page, make them visible and save again."), " "))
	}
	text, coarse, err := p.fit()
	if coarse {
		r.drop(lostPrecision)
	}
	return Result{SVG: text, Dropped: r.dropped, Changed: true}, err
}

func parse(file []byte) (*markup.Node, error) {
	// What is outside ASCII is only ever compared with itself, so one byte to a letter serves UTF-8 and Latin-1 alike.
	text, _, err := transform.Bytes(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), file)
	if err != nil || !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return nil, errNotSVG
	}
	root, err := markup.Parse(string(text),
		markup.Limits{Elements: MaxElements, Depth: MaxDepth, EntityBytes: MaxExpandedBytes})
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, fmt.Errorf("The drawing is damaged at line %d (%.80s). Open it in your editor, and save it again as SVG.",
			syntax.Line, syntax.Msg)
	}
	switch {
	case errors.Is(err, markup.ErrElements):
		return nil, errElements
	case errors.Is(err, markup.ErrDepth):
		return nil, errDepth
	case errors.Is(err, markup.ErrEntities):
		return nil, errExpanded
	case err != nil || root.Name != "svg":
		return nil, errNotSVG
	}
	return root, nil
}

// reader is one file being read. Once it has an error it reads no more.
type reader struct {
	byID          map[string]*markup.Node
	open          map[*markup.Node]bool // being read, so that nothing is expanded within itself
	servers       map[serverKey]string  // the id that each gradient or pattern was given
	defs          []*item
	expandedBytes int
	points        int
	styleSteps    int
	dropped       []string
	err           error
}

func (r *reader) drop(loss string) {
	if !slices.Contains(r.dropped, loss) {
		r.dropped = append(r.dropped, loss)
	}
}

// expand counts some attributes as read once more, and reports whether to go on.
func (r *reader) expand(attributes map[string]string) bool {
	r.expandedBytes += 16
	for name, value := range attributes {
		r.expandedBytes += len(name) + len(value)
	}
	if r.err == nil && r.expandedBytes > MaxExpandedBytes {
		r.err = errExpanded
	}
	return r.err == nil
}

// target returns the element of this file that a reference names.
func (r *reader) target(reference string) *markup.Node {
	id, local := strings.CutPrefix(strings.TrimSpace(reference), "#")
	if !local {
		r.drop(lostLink)
		return nil
	}
	if unescaped, err := url.PathUnescape(id); err == nil && r.byID[id] == nil {
		id = unescaped
	}
	return r.byID[id]
}
