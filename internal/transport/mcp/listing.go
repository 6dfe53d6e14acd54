package mcp

import (
	"cmp"
	"context"
	stdjson "encoding/json"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A client puts the whole list of tools in every prompt. So the list has each tool's first sentence and its arguments'
// names and types, and world_guide has the rest.

// listedTool is [sdk.Tool] without the hints that only repeat the protocol's defaults.
type listedTool struct {
	Name        string             `json:"name"`
	Description string             `json:"description"`
	InputSchema stdjson.RawMessage `json:"inputSchema"`
	Annotations struct {
		ReadOnly    bool  `json:"readOnlyHint,omitzero"`
		Destructive *bool `json:"destructiveHint,omitzero"`
	} `json:"annotations"`
}

type toolList struct {
	*sdk.ListToolsResult
	Tools []listedTool `json:"tools"`
}

func (t *tool) listed() listedTool {
	l := listedTool{Name: t.name, Description: t.about, InputSchema: encode(t.shape)}
	if !t.plugin {
		l.Description, l.InputSchema = firstSentence(t.about), encode(t.shape.outline())
	}
	if l.Annotations.ReadOnly = t.effect == reads; t.effect != reads {
		l.Annotations.Destructive = new(t.effect == destroys)
	}
	return l
}

func firstSentence(text string) string {
	first, _, _ := strings.Cut(text, ". ")
	return strings.TrimSuffix(first, ".") + "."
}

// mostListedChoices is the largest closed set that the list spells out.
const mostListedChoices = 7

// outline allows all that a shape does. It has no descriptions or bounds, bars no unknown argument, requires
// nothing within an argument, and has nothing within what another reader judges.
func (s *shape) outline() *shape {
	brief := &shape{Type: s.Type, Required: s.Required}
	if s.values != nil {
		brief.Others = s.Others
	}
	if len(s.Enum) <= mostListedChoices {
		brief.Enum = s.Enum
	}
	switch {
	case s.unread && s.Items != nil:
		return &shape{Type: s.Type, Items: &shape{Type: s.Items.Type}}
	case s.unread:
		return &shape{Type: s.Type}
	case s.Items != nil:
		brief.Items = s.Items.outline()
	case s.Properties != nil:
		brief.Properties = map[string]*shape{}
	}
	for name, field := range s.Properties {
		brief.Properties[name] = field.outline()
		cmp.Or(brief.Properties[name].Items, brief.Properties[name]).Required = nil
	}
	return brief
}

// explain is world_guide's answer about a tool.
func (t *tool) explain() answer {
	a := tell(object{"topic": t.name, "text": t.about, "arguments": t.shape}, "%s: %s\nIts arguments: %s", t.title,
		t.about, encode(t.shape))
	if t.example != "" {
		a.data["example"] = t.example
		a.add("Example: %s", t.example)
	}
	return a
}

// codeTooSoon is JSON-RPC's first code for a server's own errors.
const codeTooSoon = -32000

// listing rate-limits the list of tools, and gives those on offer in the order that a newcomer needs them. The rest
// stay registered, so that a call is told why it is refused.
func (d *transport) listing() sdk.Middleware {
	var offered []listedTool
	for _, t := range d.tools {
		if d.offers(&t) {
			offered = append(offered, t.listed())
		}
	}
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, r sdk.Request) (sdk.Result, error) {
			result, err := next(ctx, method, r)
			list, isList := result.(*sdk.ListToolsResult)
			if !isList || err != nil {
				return result, err
			}
			if err := d.loop.Spend(d.authenticator.Visitor(requestIn(ctx))); err != nil {
				return nil, &jsonrpc.Error{Code: codeTooSoon, Message: err.Error()}
			}
			return &toolList{list, offered}, nil
		}
	}
}
