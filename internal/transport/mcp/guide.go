package mcp

import (
	"bytes"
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

// usable lists the pages that are of use over MCP, each with those of its sections that are not. What is left out is
// in no list and no whole page, but is still given to whoever asks for it by name.
var usable = map[string][]string{
	"groups":    {"In the browser"},
	"mcp":       {"Connecting a client", "The tools", "For the operator"},
	"world":     {},
	"designs":   {"On the command line", "Saving, over the socket", "The gallery", "Exporting to Blender"},
	"lua":       {},
	"agents":    {"A talking innkeeper"},
	"models":    {"Connecting one"},
	"reference": {"Client messages", "Actions", "Server messages", "Shapes", "Settings"},
	"sandbox":   {"How it runs", "How it is tested", "Figures"},
}

// topic is a page of the manual, or one of its examples.
type topic struct {
	Name     string   `json:"topic"`
	Title    string   `json:"title"`
	Sections []string `json:"-"`

	unlisted      bool
	text, opening string
	bodies        []string // of the sections
	offered       []string // the sections that are usable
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
				unlisted: !bytes.Contains(text, []byte(`"parts"`)), // it is no design
			})
		}
		return nil
	})
	return topics
})

func pageOf(name, text string) topic {
	pieces := strings.Split(text, "\n## ")
	title, _, _ := strings.Cut(strings.TrimPrefix(text, "# "), "\n")
	unusable, isUsable := usable[name]
	t := topic{Name: name, Title: title, unlisted: !isUsable, text: pieces[0], opening: pieces[0]}
	for _, piece := range pieces[1:] {
		heading, _, _ := strings.Cut(piece, "\n")
		t.Sections, t.bodies = append(t.Sections, heading), append(t.bodies, "## "+piece)
		if !slices.Contains(unusable, heading) {
			t.offered, t.text = append(t.offered, heading), t.text+"\n## "+piece
		}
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
	Topic   string `json:"topic" about:"Such as mcp, world, designs, cottage, lua or agents, or a tool's name."`
	Section string `json:"section" about:"A word from one of the topic's headings, or \"all\". A long topic with no section gives its opening and its headings."`
}

func guide(c *call, in *guideArguments) (answer, error) {
	topics := slices.DeleteFunc(slices.Clone(manual()), func(t topic) bool { return t.unlisted })
	if in.Topic == "" {
		a := tell(object{"topics": topics}, "The topics:")
		for _, t := range topics {
			a.add("- %s: %s", t.Name, t.Title)
		}
		return a.then(`Begin with topic "mcp", section "first visit".`), nil
	}
	// The pages link to each other as lua.md#looking and examples/bench.json.
	file, anchor, _ := strings.Cut(path.Base(strings.ToLower(in.Topic)), "#")
	for _, t := range manual() {
		if t.Name == strings.TrimSuffix(file, path.Ext(file)) {
			return t.read(cmp.Or(in.Section, anchor))
		}
	}
	for _, t := range c.tools {
		if t.name == file || t.name == toolOf(file) {
			return t.explain(), nil
		}
	}
	var names []string
	for _, t := range topics {
		names = append(names, t.Name)
	}
	return answer{}, wire.Refuse(wire.NotFound, "There is no topic %s. The topics are %s, and the tools' names.",
		components.Quote(in.Topic), listed(names))
}

func (t *topic) read(section string) (answer, error) {
	text, next := t.text, ""
	switch found := t.section(section); {
	case strings.EqualFold(section, "all") || t.Sections == nil || section == "" && len(text) <= wholePageBytes:
	case section == "":
		text, next = t.opening, say(`Call again with one of these as section, or "all": %s.`, strings.Join(t.offered, "; "))
	case found < 0:
		return answer{}, wire.Refuse(wire.NotFound, "%s has no section %s. Its sections are %s.", t.Name,
			components.Quote(section), strings.Join(t.offered, "; "))
	default:
		text = t.bodies[found]
	}
	return tell(object{"topic": t.Name, "text": text}, "%s", strings.TrimSpace(text)).then("%s", next), nil
}
