package mcp

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/throng/throng/components"
	"github.com/throng/throng/docs"
	"github.com/throng/throng/internal/wire"
)

// wholePageBytes is the size up to which a page of the manual comes whole.
const wholePageBytes = 6 << 10

// topic is a page of the manual, or one of its examples.
type topic struct {
	Name     string   `json:"topic"`
	Title    string   `json:"title"`
	Sections []string `json:"-"`

	text, opening string
	bodies        []string // of the sections
}

var manual = sync.OnceValue(func() (topics []topic) {
	_ = fs.WalkDir(docs.Pages, ".", func(file string, _ fs.DirEntry, _ error) error { // built-in files cannot fail
		text, _ := docs.Pages.ReadFile(file)
		switch name := strings.TrimSuffix(path.Base(file), path.Ext(file)); path.Ext(file) {
		case ".md":
			topics = append(topics, pageOf(name, string(text)))
		case ".json":
			topics = append(topics, topic{
				Name: name, Title: "An example, to give world_create_design as it is", text: string(text),
			})
		}
		return nil
	})
	return topics
})

func pageOf(name, text string) topic {
	pieces := strings.Split(text, "\n## ")
	title, _, _ := strings.Cut(strings.TrimPrefix(text, "# "), "\n")
	t := topic{Name: name, Title: title, text: text, opening: pieces[0]}
	for _, piece := range pieces[1:] {
		heading, _, _ := strings.Cut(piece, "\n")
		t.Sections, t.bodies = append(t.Sections, heading), append(t.bodies, "## "+piece)
	}
	return t
}

// asAnchor spells a heading as a link to it does, apart from letter case.
var asAnchor = strings.NewReplacer(" ", "-", "'", "", ",", "")

// section finds a heading, or else the first that holds some words.
func (t *topic) section(words string) int {
	find := func(matches func(heading, words string) bool) int {
		return slices.IndexFunc(t.Sections, func(heading string) bool {
			return matches(strings.ToLower(asAnchor.Replace(heading)), strings.ToLower(asAnchor.Replace(words)))
		})
	}
	if i := find(strings.EqualFold); i >= 0 {
		return i
	}
	return find(strings.Contains)
}

type guideArguments struct {
	Topic   string `json:"topic" about:"Such as mcp, world, designs, cottage, lua, agents or reference."`
	Section string `json:"section" about:"A word from one of the topic's headings, or \"all\". A long topic with no section gives its opening and its headings."`
}

func guide(_ *call, in *guideArguments) (answer, error) {
	topics := manual()
	if in.Topic == "" {
		a := tell(object{"topics": topics}, "The topics:")
		for _, t := range topics {
			a.add("- %s: %s", t.Name, t.Title)
		}
		return a.then(`Begin with topic "mcp", section "first visit".`), nil
	}
	// The pages link to each other as lua.md#looking and examples/bench.json.
	file, anchor, _ := strings.Cut(path.Base(strings.ToLower(in.Topic)), "#")
	var names []string
	for _, t := range topics {
		if names = append(names, t.Name); t.Name == strings.TrimSuffix(file, path.Ext(file)) {
			return t.read(cmp.Or(in.Section, anchor))
		}
	}
	return answer{}, wire.Refuse(wire.NotFound, "There is no topic %s. The topics are %s.", components.Quote(in.Topic),
		listed(names))
}

func (t *topic) read(section string) (answer, error) {
	text, next := t.text, ""
	switch found := t.section(section); {
	case strings.EqualFold(section, "all") || t.Sections == nil || section == "" && len(text) <= wholePageBytes:
	case section == "":
		text, next = t.opening, say(`Call again with one of these as section, or "all": %s.`, strings.Join(t.Sections, "; "))
	case found < 0:
		return answer{}, wire.Refuse(wire.NotFound, "%s has no section %s. Its sections are %s.", t.Name,
			components.Quote(section), strings.Join(t.Sections, "; "))
	default:
		text = t.bodies[found]
	}
	return tell(object{"topic": t.Name, "text": text}, "%s", strings.TrimSpace(text)).then("%s", next), nil
}
