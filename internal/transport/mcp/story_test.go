package mcp_test

import (
	"bytes"
	"image/png"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/throng/throng/internal/transport/mcp"
)

// TestTheManualsFirstVisit makes the calls that docs/mcp.md lists, in each version.
func TestTheManualsFirstVisit(t *testing.T) {
	t.Parallel()
	page := manualFile(t, "mcp.md")
	fenced := func(language string) string {
		return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(page)[1]
	}
	for _, version := range mcp.Versions() {
		t.Run(version, func(t *testing.T) {
			m := serve(t).connect(version)
			if got := m.InitializeResult(); got.ProtocolVersion != version ||
				!strings.Contains(got.Instructions, "world_overview") {
				t.Fatalf("the server spoke %s, and began with %q", got.ProtocolVersion, got.Instructions)
			}
			cottage, heard := m.must("world_guide", `{"topic": "cottage"}`).text, map[string]told{}
			for line := range strings.Lines(fenced("text")) {
				tool, arguments, _ := strings.Cut(line, " ")
				words := []string{"COTTAGE", cottage, `"SCRIPT"`, jsonOf(t, fenced("lua"))}
				if built, done := heard["world_build"]; done {
					words = append(words, "HOUSE", built.at("entityId"))
				} else if saved, done := heard["world_create_design"]; done {
					words = append(words, "DESIGN", saved.at("designId"))
				}
				switch heard[tool] = m.must(tool, strings.NewReplacer(words...).Replace(arguments)); tool {
				case "world_join":
					m.adopt(heard[tool])
				case "world_return_home":
					m.must("world_move", `{"x": 80, "z": -16, "wait": true}`).has("state", "blocked", "reason", "solid", "obstacle",
						heard["world_build"].at("entityId"))
				}
			}
			heard["world_look"].has("you.body", m.body, "claim.owner", "world").says("free to claim")
			heard["world_claim_land"].has("claim.ownerName", "ada", "claim.from.x", "64", "claim.to.z", "0")
			heard["world_preview_design"].has("findings.#", "0", "size", "[7 5.2 6]").hasPictures(2)
			heard["world_create_design"].has("outcome", "created")
			heard["world_write_script"].has("state", "Waiting", "output.0.text", "ready",
				"limits.maxLuaProcessesPerComputer", "4")
			heard["world_move"].has("state", "arrived", "position.z", "-16", "position.y", "1.1")
			heard["world_create_agent"].has("brainScript", "/home/agent/brain.lua")
			m.must("world_listen", `{}`).has("lines.0.text", "Come in, ada", "lines.0.ownerName", "ada")
			m.must("world_use", `{"entityId": %q}`, heard["world_create_agent"].at("body"))
			m.until(`the agent "Porter" of ada`, "world_listen", `{"waitSeconds": 2}`)
		})
	}
}

func (a told) hasPictures(want int) {
	a.t.Helper()
	if len(a.Content) != 1+want {
		a.t.Fatalf("%d blocks, want the text and %d pictures", len(a.Content), want)
	}
	var last []byte
	for _, block := range a.Content[1:] {
		image := block.(*sdk.ImageContent)
		picture, err := png.Decode(bytes.NewReader(image.Data))
		if check(a.t, err); image.MIMEType != "image/png" || picture.Bounds().Dx() != 256 || picture.Bounds().Dy() != 256 ||
			bytes.Equal(last, image.Data) {
			a.t.Errorf("a picture is %s of %v, or repeats the last", image.MIMEType, picture.Bounds())
		}
		last = image.Data
	}
}
