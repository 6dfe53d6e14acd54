package agent

import (
	"cmp"
	"encoding/base32"
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/model"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// MaxSituationBytes is the size of the part of a model's prompt that changes.
const MaxSituationBytes = 5000

const (
	// thingsSeen is how many things a model's agent takes in, and thingsTold how many of them it is told of.
	thingsSeen, thingsTold = 24, 14
	// lineLength is how many characters of a line a model is told. The longest then fits, however it is escaped.
	lineLength = 300
	// stockLength is how many characters it is told of what one thing holds.
	stockLength = 100
	// linesRecalled is how many lines a model is told of its last talk with a speaker, and of its last talk with anybody.
	linesRecalled = 6
	// templateTokens is what a server's chat template may add to two messages.
	templateTokens = 48
	// guideBytesPerToken is the least for our own English and JSON. Anybody else's text is counted at a byte a token.
	guideBytesPerToken = 3
)

// briefing is what a model is told for one thought.
type briefing struct {
	request  model.Request
	estimate int64 // the most tokens that it should cost

	heard    []wire.Remark     // all that it is told is new
	answered []*world.Remark   // those of them that were unread
	handles  map[string]string // the ids that it knows by shorter ones
	room     int               // the bytes that are left
}

// situation is the user's message. What changes least comes first, so that a server can reuse its work on that.
type situation struct {
	Designs     []jsontext.Value `json:"designs,omitempty"`
	Met         []jsontext.Value `json:"met,omitempty"`
	Memory      jsontext.Value   `json:"memory,omitzero"`
	Earlier     []jsontext.Value `json:"earlier,omitempty"`
	Nearby      []jsontext.Value `json:"nearby,omitempty"`
	X           float64          `json:"x"`
	Z           float64          `json:"z"`
	Land        string           `json:"land"`
	Inventory   jsontext.Value   `json:"inventory,omitzero"`
	Trigger     sandbox.String   `json:"trigger"`
	LastResults []jsontext.Value `json:"lastResults,omitempty"`
	Questions   []jsontext.Value `json:"questions,omitempty"`
	Newcomers   []jsontext.Value `json:"newcomers,omitempty"`
	Heard       []jsontext.Value `json:"heard,omitempty"`
}

// frameBytes is more than a situation's own names and figures take.
const frameBytes = 300

type toldLine struct {
	Role       wire.Role `json:"role"`
	From       string    `json:"from,omitzero"`
	To         string    `json:"to,omitzero"`
	Text       string    `json:"text,omitzero"`
	Did        wire.Deed `json:"did,omitzero"`
	Private    bool      `json:"private,omitzero"`
	MinutesAgo int64     `json:"minutesAgo,omitzero"`
}

type toldQuestion struct {
	PromptID string       `json:"promptId"`
	Question string       `json:"question"`
	Options  []string     `json:"options"`
	Values   []string     `json:"values,omitempty"`
	YouGet   goods.Bundle `json:"youGet,omitempty"`
	YouPay   goods.Bundle `json:"youPay,omitempty"`
}

// quote writes a value as JSON, with no < or > that a server could take for one of a model's control tokens.
func quote[T any](value T) jsontext.Value {
	text, err := json.Marshal(value, jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true),
		json.Deterministic(true))
	if err != nil {
		panic(err)
	}
	return text
}

// section is a list in a situation, which holds what fits both in its own room and in what the others have left.
type section struct {
	briefing *briefing
	room     int
	items    []jsontext.Value
}

func (s *section) add(item jsontext.Value) (fits bool) {
	size := len(item) + 1
	if fits = size <= min(s.room, s.briefing.room); fits {
		s.room, s.briefing.room, s.items = s.room-size, s.briefing.room-size, append(s.items, item)
	}
	return fits
}

// addMember is add for a section that is an object.
func (s *section) addMember(name string, value jsontext.Value) {
	s.add(slices.Concat(quote(name), []byte(":"), value))
}

func (s *section) object() (text jsontext.Value) {
	for i, member := range s.items {
		text = append(append(text, "{,"[min(i, 1)]), member...)
	}
	if text != nil {
		text = append(text, '}')
	}
	return text
}

// handle returns the short id by which a model knows something. It is the same in every thought, so it may be
// remembered.
func (b *briefing) handle(id fmt.Stringer) string {
	full, sum := id.String(), fnv.New32a()
	_, _ = sum.Write([]byte(full)) // it never fails
	short := strings.ToLower(base32.StdEncoding.EncodeToString(sum.Sum(nil))[:6])
	if other, taken := b.handles[short]; taken && other != full {
		return full
	}
	b.handles[short] = full
	return short
}

// brief words a thought, giving room first to what matters most. It uses only what any goroutine may read of the world.
func (t *thought) brief(w *world.World, g *guide) {
	a := &t.agent
	t.handles = map[string]string{theSpeaker: "", itsPlayer: components.PlayerOwner(a.Master).String()}
	if t.room = MaxSituationBytes - frameBytes; !t.cause.person.IsZero() {
		t.handles[theSpeaker] = components.PlayerOwner(t.cause.person).String()
	}
	s := situation{X: math.Round(t.at.X), Z: math.Round(t.at.Z), Land: t.land(w), Trigger: sandbox.Word(a.LastTrigger)}
	s.Heard = t.tellHeard(w)
	s.Questions = t.tellQuestions()
	s.Newcomers = t.tellNewcomers(w)
	s.LastResults = t.tellResults()
	s.Inventory = t.tellInventory()
	s.Earlier = t.tellEarlier(w)
	s.Memory = t.tellMemory()
	s.Nearby = t.tellNearby(w)
	s.Designs = t.tellDesigns(w)
	s.Met = t.tellMet()
	persona := fmt.Sprintf("Your name is %s. Your player, %s, describes you so:\n%s", quote(a.Name),
		w.NameOf(components.PlayerOwner(a.Master)), a.Instructions)
	t.request = model.Request{System: g.text + persona, User: string(quote(&s)), Schema: g.schema}
	t.estimate = int64((len(g.text)+len(g.schema))/guideBytesPerToken+len(persona)+len(t.request.User)+templateTokens) +
		w.Config.Models.MaxAnswerTokens
}

func (t *thought) section(room int) *section { return &section{briefing: &t.briefing, room: room} }

func (t *thought) land(w *world.World) string {
	here, chunk := t.claims, grid.ChunkAt(t.at.X, t.at.Z, w.ChunkSize())
	switch i := slices.IndexFunc(here, func(c claimSeen) bool { return slices.Contains(c.inSight, chunk) }); {
	case i < 0:
		return "unclaimed"
	case here[i].rights.Has(components.PermitBuild):
		return "claimed, you may build"
	}
	return "claimed, you may not build"
}

func tell(w *world.World, line *wire.Remark) toldLine {
	told := toldLine{
		Role: line.Role, From: line.Name, Text: clip(line.Text, lineLength), Did: line.Deed, Private: line.Private,
		MinutesAgo: max(0, w.Clock().Unix()-line.UnixSeconds) / 60,
	}
	if line.Role == wire.RoleSelf {
		told.From, told.To = "", line.Name
	}
	return told
}

// tellHeard gives the person's lines, oldest first, and leaves unread those that do not fit. Of what other agents have
// said it gives the newest.
func (t *thought) tellHeard(w *world.World) []jsontext.Value {
	persons := t.section(2200)
	for _, line := range t.agent.Unread {
		if !persons.add(quote(tell(w, &line.Remark))) {
			break
		}
		t.answered, t.heard = append(t.answered, line), append(t.heard, line.Remark)
	}
	agents := t.section(min(persons.room, 600))
	for _, said := range slices.Backward(t.agent.Heard) {
		line := w.RemarkOf(&t.agent, said)
		if agents.add(quote(tell(w, &line))) {
			t.handles[theSpeaker] = cmp.Or(t.handles[theSpeaker], said.From.String())
			t.heard = slices.Insert(t.heard, 0, line)
		}
	}
	slices.Reverse(agents.items)
	return append(agents.items, persons.items...)
}

func (t *thought) tellQuestions() []jsontext.Value {
	questions := t.section(2400)
	for _, p := range slices.Backward(t.questions) {
		told := toldQuestion{PromptID: t.handle(p.PromptID), Question: p.Question, Options: p.Answers}
		for _, f := range p.Fields {
			told.Values = append(told.Values, f.Name)
		}
		if p.Offer != nil {
			told.YouGet, told.YouPay = p.Offer.Give, p.Offer.Take
		}
		questions.add(quote(told))
	}
	return questions.items
}

func (t *thought) tellNewcomers(w *world.World) []jsontext.Value {
	names := t.section(150)
	for _, player := range t.newcomers {
		names.add(quote(w.NameOf(components.PlayerOwner(player))))
	}
	return names.items
}

func (t *thought) tellResults() []jsontext.Value {
	results := t.section(500)
	for _, o := range slices.Backward(t.agent.Results) {
		told := o.Kind + ": " + cmp.Or(clip(o.Error, MaxNoteLength), "done")
		if !o.Entity.IsZero() {
			told += ", id " + t.handle(o.Entity)
		}
		results.add(quote(told))
	}
	slices.Reverse(results.items)
	return results.items
}

func (t *thought) tellInventory() jsontext.Value {
	held := t.section(300)
	for _, item := range slices.Sorted(maps.Keys(t.inventory)) {
		held.addMember(item, quote(t.inventory[item]))
	}
	return held.object()
}

// speaker returns the name of the person who caused a thought, if one did.
func (t *thought) speaker(w *world.World) string {
	if t.cause.person.IsZero() {
		return ""
	}
	return w.NameOf(components.PlayerOwner(t.cause.person))
}

// tellEarlier gives its last talk with the speaker, and the last that anybody could have heard. What was said in
// private is told only in thoughts for the same person or for its player, so that no visitor can coax it out.
func (t *thought) tellEarlier(w *world.World) []jsontext.Value {
	earlier, past, speaker := t.section(1100), t.agent.Past, t.speaker(w)
	told := map[int]jsontext.Value{}
	for _, theirs := range []bool{true, false} {
		for i, left := len(past)-1, linesRecalled; i >= 0 && left > 0; i-- {
			if line := &past[i].Remark; theirs == (speaker != "" && line.Name == speaker) &&
				(theirs || !line.Private || t.cause.person == t.agent.Master) {
				if text := quote(tell(w, line)); earlier.add(text) {
					told[i] = text
				}
				left--
			}
		}
	}
	inOrder := make([]jsontext.Value, 0, len(told))
	for _, i := range slices.Sorted(maps.Keys(told)) {
		inOrder = append(inOrder, told[i])
	}
	return inOrder
}

// tellMemory gives first the keys that name a speaker, and then those that were written last.
func (t *thought) tellMemory() jsontext.Value {
	memory := t.section(900)
	namesSpeaker := func(key string) bool {
		return slices.ContainsFunc(t.answered, func(line *world.Remark) bool {
			return strings.Contains(strings.ToLower(key), strings.ToLower(line.Name))
		})
	}
	for _, first := range []bool{true, false} {
		for _, key := range slices.Backward(t.agent.Written) {
			if value := t.agent.Memory[key]; value != nil && namesSpeaker(key) == first {
				memory.addMember(key, quote(value))
			}
		}
	}
	return memory.object()
}

// tellNearby gives the speaker, and then a share of each kind of thing. All that it has seen get a handle.
func (t *thought) tellNearby(w *world.World) []jsontext.Value {
	sights := slices.Clone(t.nearby(w))
	for i := range sights {
		t.handle(sights[i].ID)
	}
	sights = world.Fairly(sights, thingsTold, kindOf)
	if t.speakerSeen != nil {
		sights = slices.DeleteFunc(sights, func(s world.Sight) bool { return s.ID == t.speakerSeen.ID })
		sights, t.sights = slices.Insert(sights, 0, *t.speakerSeen), append(t.sights, *t.speakerSeen)
	}
	nearby := t.section(1000)
	for _, s := range sights {
		nearby.add(quote([]jsontext.Value{
			quote(t.handle(s.ID)), quote(s.Name), quote(math.Round(s.At.X)), quote(math.Round(s.At.Z)), quote(t.describe(&s)),
		}))
	}
	return nearby.items
}

func (t *thought) describe(s *world.Sight) string {
	var words []string
	note := func(holds bool, word string) {
		if holds {
			words = append(words, word)
		}
	}
	isBody := s.Persistence == components.PersistenceCritical
	note(isBody && s.Owner.Kind == components.OwnerPlayer, "person")
	note(isBody && s.Owner.Kind == components.OwnerAgent, "agent")
	note(!isBody && !strings.EqualFold(s.Type, s.Name), s.Type)
	note(s.Owner == t.agent.Owner(), "yours")
	note(s.Owner == components.PlayerOwner(t.agent.Master), "your player's")
	note(s.Ripe, "ripe")
	note(!isBody && !s.Natural.Set && s.Verb != "", "usable")
	if len(s.Stock) > 0 {
		words = append(words, "holds "+clip(s.Stock.String(), stockLength))
	}
	return strings.Join(words, ", ")
}

// tellDesigns gives the names of its own designs, its player's and the world's, in equal shares.
func (t *thought) tellDesigns(w *world.World) []jsontext.Value {
	names := t.section(300)
	if t.agent.May(components.MayBuild) {
		for _, d := range world.Fairly(designsOf(w, &t.agent), 24, authorOf) {
			names.add(quote(d.Name))
		}
	}
	return names.items
}

// tellMet gives the names of the people whom it has talked with, the latest first.
func (t *thought) tellMet() []jsontext.Value {
	met, seen := t.section(200), map[string]bool{}
	for _, line := range slices.Backward(t.agent.Past) {
		if (line.Role == wire.RolePlayer || line.Role == wire.RoleVisitor) && !seen[line.Name] {
			seen[line.Name] = true
			met.add(quote(line.Name))
		}
	}
	return met.items
}
