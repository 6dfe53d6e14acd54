package design

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/svg"
)

// Spelling is one of the ways that a design is written.
type Spelling uint8

const (
	// Socket is the stored shape: PascalCase, exact names from the closed sets, and whole components.
	Socket Spelling = iota
	// MCP is written for a person or a model: camelCase, names in any case, and a capability in place of components.
	MCP
	// Brain is the MCP's, forgiving: a field that cannot be read keeps its default, but for a part's surface.
	Brain
)

// Draft is a design that has passed every check and is ready to save. Only Admit and Readmit make one.
type Draft struct {
	// KeepName has it saved under its own name, even if the same design is there under another.
	KeepName bool

	design *Design
	tail   []byte // its JSON after the head
}

// Design returns what would be saved, to review or draw. Its Id is the one that the author named, if any.
func (d *Draft) Design() *Design { return d.design }

// Row returns the JSON of the design that a [Plan] made of the draft. Only its identity is encoded now, since this is
// called on the tick.
func (d *Draft) Row(planned *Design) []byte { return append(planned.head(), d.tail...) }

// head returns the start of a design's JSON, up to its parts.
func (d *Design) head() []byte {
	object := codec.Append(nil, struct {
		ID               components.BlueprintID `json:"Id"`
		Name, EntityType string
		Author           components.OwnerID
	}{d.ID, d.Name, d.EntityType, d.Author})
	return object[:len(object)-len("}")]
}

// Admit reads and validates a design, and does all the costly work of saving it. Any goroutine may call it.
// The caller bounds the size of the JSON. It gives either a draft or at least one problem.
func Admit(raw []byte, spelling Spelling, limits Limits, catalogue *Catalogue) (*Draft, Problems) {
	return judge(raw, spelling, validator{limits: limits}, catalogue)
}

// Readmit is Admit for a design that some world has stored, in the socket's spelling. It lets through a bar that shows
// nothing, which does no harm and must not keep a character from travelling.
func Readmit(raw []byte, limits Limits, catalogue *Catalogue) (*Draft, Problems) {
	return judge(raw, Socket, validator{limits: limits, stored: true}, catalogue)
}

func judge(raw []byte, spelling Spelling, v validator, catalogue *Catalogue) (*Draft, Problems) {
	root, problems := parse(raw, spelling, "the design")
	if problems != nil {
		return nil, problems
	}
	return v.admit(root.design(root), root.reader, spelling, catalogue)
}

func parse(raw []byte, spelling Spelling, what string) (*object, Problems) {
	raw, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // what it cannot decode is not JSON either
	var tree any
	if err := json.Unmarshal(raw, &tree); err != nil {
		return nil, Problems{notJSON(raw, err)}
	}
	r := &reader{spelling: min(spelling, MCP)}
	root, _ := r.object(tree, "", what)
	return root, r.problems
}

// admit judges what a reader has made.
func (v *validator) admit(d *Design, r *reader, spelling Spelling, catalogue *Catalogue) (*Draft, Problems) {
	if spelling == Brain && !r.partial {
		r.problems = r.unforgiven
	}
	v.Problems, v.design, v.entries = r.problems, d, r.entries
	v.partial = r.partial || r.unmade
	v.check()
	v.Problems = append(v.Problems, catalogue.checkIncludes(d)...)
	if len(v.Problems) > 0 {
		return nil, v.Problems
	}
	bindSurfaces(d)
	d.compact()
	d.Bytes()
	d.Digest()
	d.Model()
	return &Draft{design: d, tail: codec.Append(nil, d)[len(d.head()):]}, nil
}

func notJSON(raw []byte, err error) string {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return "the design holds a number that is not finite"
	}
	line := 1 + strings.Count(string(raw[:min(int(syntax.ByteOffset), len(raw))]), "\n")
	return fmt.Sprintf("the design is not readable as JSON: on line %d, %.200v", line, syntax.Err)
}

// bindSurfaces swaps the names that an author gave its drawings for their digests. Problems are found first, so that
// they speak of a drawing by the name that its author knows.
func bindSurfaces(d *Design) {
	digests := make(map[string]string, len(d.Materials))
	for i := range d.Materials {
		m := &d.Materials[i]
		digests[m.ID] = svg.Digest(m.SVG)
		m.ID = digests[m.ID]
	}
	for i := range d.Parts {
		d.Parts[i].Surface = digests[d.Parts[i].Surface]
	}
}
