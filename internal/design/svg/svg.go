// Package svg judges the drawings that parts are painted with, and reads their average colour. It reads text and
// nothing else: a drawing is never rasterised, altered or resolved against anything outside itself.
package svg

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/components"
)

// The bounds on one drawing.
const (
	MaxBytes          = 16 << 10
	MaxElements       = 512
	MaxDepth          = 16
	MaxAttributeBytes = 8 << 10
)

// Digest returns a drawing's identity: the SHA-256 of its exact bytes, in hex.
func Digest(drawing string) string {
	sum := sha256.Sum256([]byte(drawing))
	return hex.EncodeToString(sum[:])
}

// Check returns all that is wrong with a drawing. An element or attribute is named once, however often it appears.
func Check(drawing string) []string { return read(drawing).problems }

// Swatch returns the linear colour that stands for a drawing where a pattern cannot be shown.
func Swatch(drawing string) components.PartColour { return read(drawing).swatch.colour() }

// reading is one pass over a drawing.
type reading struct {
	problems []string
	said     map[string]bool
	open     []element
	elements int
	swatch   swatch
}

type element struct {
	name    string
	allowed bool
	paint   paint
}

// say records a problem, unless one has been recorded about the same subject.
func (r *reading) say(subject, format string, figures ...any) {
	if !r.said[subject] {
		r.said[subject] = true
		r.problems = append(r.problems, fmt.Sprintf(format, figures...))
	}
}

func read(drawing string) *reading {
	r := &reading{said: map[string]bool{}}
	if len(drawing) > MaxBytes {
		r.say("size", "the drawing is %d bytes, which is over SvgMaterial.MaxBytes (%d)", len(drawing), MaxBytes)
		return r
	}
	// With each & escaped, the parser hands back references as they were written and expands none.
	decoder := xml.NewDecoder(strings.NewReader(strings.ReplaceAll(strings.TrimPrefix(drawing, "\uFEFF"), "&", "&amp;")))
	decoder.CharsetReader = func(name string, input io.Reader) (io.Reader, error) {
		r.say("encoding", "the drawing declares the encoding %s, and only UTF-8 is allowed", quote(name))
		return input, nil
	}
	if err := r.walk(decoder); err != nil {
		r.say("xml", "the drawing is not readable as xml: %.200s", err)
	}
	return r
}

func (r *reading) walk(decoder *xml.Decoder) error {
	for first := true; ; first = false {
		// Raw tokens keep their prefixes, and leave it to us to match the tags.
		token, err := decoder.RawToken()
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return err
		case len(r.open) > 0:
			return fmt.Errorf("%s is never closed", quote(r.open[len(r.open)-1].name))
		case r.elements == 0:
			return errors.New("it holds no element")
		default:
			return nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			r.enter(token)
		case xml.EndElement:
			if len(r.open) == 0 || r.open[len(r.open)-1].name != written(token.Name) {
				return fmt.Errorf("%s is closed where it is not open", quote(written(token.Name)))
			}
			r.open = r.open[:len(r.open)-1]
		case xml.CharData:
			r.text(string(token))
		case xml.ProcInst:
			if !first || token.Target != "xml" {
				r.say("?"+token.Target,
					"the processing instruction %s is not allowed: only an XML declaration is, at the very start", quote(token.Target))
			}
		case xml.Directive:
			r.say("doctype", "a DOCTYPE or an entity declaration is not allowed")
		}
	}
}

func (r *reading) text(text string) {
	switch {
	case strings.Trim(text, " \t\r\n") == "":
	case len(r.open) == 0:
		r.say("text", "there is text outside the drawing, and text content is not allowed")
	case r.open[len(r.open)-1].allowed: // any other has been refused whole
		r.say("text", "%s holds text, and text content is not allowed", quote(r.open[len(r.open)-1].name))
	}
}

func (r *reading) enter(tag xml.StartElement) {
	e := element{name: written(tag.Name), paint: paint{fill: "black"}}
	if e.allowed = allowedElements[e.name]; !e.allowed {
		r.say("<"+e.name, "%s is not an allowed element", quote(e.name))
	}
	attributes := make(map[string]string, len(tag.Attr))
	for _, a := range tag.Attr {
		name := written(a.Name)
		if _, twice := attributes[name]; twice {
			r.say("twice "+name, "%s carries %s twice", quote(e.name), quote(name))
		}
		if attributes[name] = a.Value; e.allowed {
			r.checkAttribute(e.name, name, a.Value)
		}
	}
	if len(r.open) == 0 {
		r.checkRoot(e.name, attributes)
	} else {
		e.paint = r.open[len(r.open)-1].paint
	}
	e.paint = r.swatch.add(e.name, attributes, e.paint)
	r.open = append(r.open, e)
	if r.elements++; r.elements > MaxElements {
		r.say("elements", "the drawing has more elements than SvgMaterial.MaxElements (%d)", MaxElements)
	}
	if len(r.open) > MaxDepth {
		r.say("depth", "%s is nested deeper than SvgMaterial.MaxDepth (%d)", quote(e.name), MaxDepth)
	}
}

func (r *reading) checkRoot(name string, attributes map[string]string) {
	viewBox, has := attributes["viewBox"]
	switch {
	case r.elements > 0:
		r.say("roots", "the drawing has more than one root element")
	case name != "svg":
		r.say("root", "the root element is %s, and must be 'svg'", quote(name))
	case !has:
		r.say("viewBox", "'svg' must carry a 'viewBox', such as \"0 0 100 100\"")
	case !r.swatch.setViewBox(viewBox):
		r.say("viewBox", "the 'viewBox' must be four numbers, the last two over 0")
	}
}

func written(name xml.Name) string {
	if name.Space != "" {
		return name.Space + ":" + name.Local
	}
	return name.Local
}

func quote(name string) string {
	quoted := components.Quote(name)
	return "'" + quoted[1:len(quoted)-1] + "'"
}
