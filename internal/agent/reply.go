package agent

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/internal/model"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/world"
)

// readReply reads a model's answer as a Lua brain's is read. A model that is not held to a schema may put words or a
// code fence round it, so it starts at the first brace.
func (t *thought) readReply(w *world.World, reply *model.Reply) {
	content := reply.Content[max(0, strings.IndexByte(reply.Content, '{')):]
	lenient := jsontext.NewDecoder(strings.NewReader(content), jsontext.AllowDuplicateNames(true))
	var value sandbox.Value
	if text, err := lenient.ReadValue(); err == nil {
		value, _ = sandbox.DecodeJSON(text) // one that is over its limits is nil
	}
	answer, isObject := value.(sandbox.Map)
	actions, isList := answer["actions"].(sandbox.List)
	switch {
	case !isObject && reply.CutOff:
		t.failure = "The model's answer was cut off at Models.MaxAnswerTokens."
	case !isObject || !isList && !decidesNothing(answer):
		t.failure = "The model's answer was not the JSON that it was asked for."
	default:
		t.expand(actions)
		t.findByName(actions)
		t.reachSpeaker(w, actions)
		t.read(w, sandbox.RefTo(answer))
	}
}

// decidesNothing reports whether an answer with no list of actions is still in the right form.
func decidesNothing(answer sandbox.Map) bool {
	known := len(answer) == 0
	for _, field := range []string{"actions", "memory", "thinkAgainIn", "wakeWithin", "note"} {
		_, has := answer[field]
		known = known || has
	}
	return known && answer["actions"] == nil
}

// findByName takes a name where a thing's id belongs for the nearest thing that has it, as models often write one.
func (t *thought) findByName(actions sandbox.List) {
	for _, entry := range actions {
		asked, _ := entry.(sandbox.Map)
		fields := []string{"entity"}
		if kind, _ := asked["kind"].(sandbox.String); strings.HasSuffix(string(kind), "_items") {
			fields = []string{"from", "to"}
		}
		for _, field := range fields {
			name, _ := asked[field].(sandbox.String)
			named := func(s world.Sight) bool { return name != "" && strings.EqualFold(s.Name, string(name)) }
			if i := slices.IndexFunc(t.sights, named); i >= 0 {
				asked[field] = sandbox.Text(t.sights[i].ID)
			}
		}
	}
}

// reachSpeaker sends a first line to somebody who spoke in private from out of earshot, and would never hear it.
func (t *thought) reachSpeaker(w *world.World, actions sandbox.List) {
	inEarshot := t.speakerSeen != nil && t.speakerSeen.DistanceMeters <= float64(w.Config.Chat.LocalRadiusMeters)
	if inEarshot || len(actions) == 0 || !slices.ContainsFunc(t.answered,
		func(r *world.Remark) bool { return r.Private }) {
		return
	}
	if first, isObject := actions[0].(sandbox.Map); isObject && first["kind"] == sandbox.String("say") &&
		first["nearby"] == sandbox.Bool(true) && first["to"] == nil {
		first["to"] = sandbox.String(t.handles[theSpeaker])
	}
}

// expand puts ids in the place of handles, but for in what is said. It takes an empty text for a field left out.
func (t *thought) expand(value sandbox.Value) sandbox.Value {
	switch v := value.(type) {
	case sandbox.String:
		if id, known := t.handles[string(v)]; known {
			v = sandbox.String(id)
		}
		if v == "" {
			return nil
		}
		return v
	case sandbox.List:
		for i := range v {
			v[i] = t.expand(v[i])
		}
	case sandbox.Map:
		for name := range v {
			if name != "text" && name != "source" {
				v[name] = t.expand(v[name])
			}
		}
	}
	return value
}
