// Package markup reads the language of SVG: its elements, numbers, colours, transforms and outlines. It judges
// nothing and loads nothing. A value that cannot be read is ignored, as a browser ignores it.
package markup

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// Namespace is SVG's own.
const Namespace = "http://www.w3.org/2000/svg"

// Node is an element. A name from another namespace follows that namespace and a space, but xlink:href is href.
type Node struct {
	Name     string
	Attr     map[string]string
	Text     []byte
	Parent   *Node
	Children []*Node
}

// Walk visits a node and all that is in it, in the order written.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.Children {
		child.Walk(visit)
	}
}

// ByID returns the first element to carry each id.
func (n *Node) ByID() map[string]*Node {
	nodes := map[string]*Node{}
	n.Walk(func(each *Node) {
		if id := each.Attr["id"]; id != "" && nodes[id] == nil {
			nodes[id] = each
		}
	})
	return nodes
}

// Inherited returns a property as the element or its nearest ancestor sets it.
func (n *Node) Inherited(name string) string {
	for ; n != nil; n = n.Parent {
		if value := strings.TrimSpace(n.Attr[name]); value != "" && value != "inherit" {
			return value
		}
	}
	return ""
}

// Limits bound what Parse reads. EntityBytes is of all the text that a DOCTYPE's entities stand for.
type Limits struct{ Elements, Depth, EntityBytes int }

// What Parse returns past each of its Limits.
var (
	ErrElements = errors.New("too many elements")
	ErrDepth    = errors.New("nested too deeply")
	ErrEntities = errors.New("entities stand for too much text")
)

// Parse reads the first element of a document that is already UTF-8, whatever it declares.
func Parse(document string, limits Limits) (*Node, error) {
	decoder := xml.NewDecoder(strings.NewReader(document))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var open *Node
	for elements, depth := 0, 0; ; {
		token, err := decoder.Token()
		if err != nil {
			return nil, fmt.Errorf("reading SVG: %w", err)
		}
		switch token := token.(type) {
		case xml.Directive:
			if decoder.Entity != nil {
				continue
			}
			if decoder.Entity, err = entities(string(token), document, limits.EntityBytes); err != nil {
				return nil, err
			}
		case xml.StartElement:
			if elements, depth = elements+1, depth+1; elements > limits.Elements {
				return nil, ErrElements
			} else if depth > limits.Depth {
				return nil, ErrDepth
			}
			open = newNode(token, open)
		case xml.EndElement:
			if open.Parent == nil {
				return open, nil
			}
			open, depth = open.Parent, depth-1
		case xml.CharData:
			if open != nil {
				open.Text = append(open.Text, token...)
			}
		}
	}
}

func newNode(tag xml.StartElement, parent *Node) *Node {
	n := &Node{Name: nameOf(tag.Name), Attr: make(map[string]string, len(tag.Attr)), Parent: parent}
	for _, a := range tag.Attr {
		n.Attr[nameOf(a.Name)] = a.Value
	}
	if parent != nil {
		parent.Children = append(parent.Children, n)
	}
	return n
}

func nameOf(name xml.Name) string {
	if name.Space == "" || name.Space == Namespace || name.Local == "href" {
		return name.Local
	}
	// A namespace is declared once and may be long, so every use of it must not copy it all.
	return name.Space[:min(len(name.Space), 64)] + " " + name.Local
}

var entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')`)

// entities returns the entities that a DOCTYPE spells out. They are plain text: one is never expanded in another.
func entities(doctype, document string, maxBytes int) (map[string]string, error) {
	declared := map[string]string{}
	for _, match := range entityDeclaration.FindAllStringSubmatch(doctype, -1) {
		declared[match[1]] = match[2] + match[3]
	}
	for after := range strings.SplitSeq(document, "&") {
		name, _, _ := strings.Cut(after, ";")
		if maxBytes -= len(declared[name]); maxBytes < 0 {
			return nil, ErrEntities
		}
	}
	return declared, nil
}
