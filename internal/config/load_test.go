package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/terrain"
)

// load reads text as a data folder's own file.
func load(t *testing.T, text string, sets ...string) (Config, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, FileName), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load("", dir, sets)
}

// wantProblems checks that err has one line for each fragment, in order.
func wantProblems(t *testing.T, err error, fragments ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("nothing was refused, want %q", fragments)
	}
	lines := strings.Split(err.Error(), "\n")
	if len(lines) != len(fragments) {
		t.Fatalf("want %d problems, got:\n%v", len(fragments), err)
	}
	for i, fragment := range fragments {
		if !strings.Contains(lines[i], fragment) {
			t.Errorf("%s\ndoes not say: %s", lines[i], fragment)
		}
	}
}

func wantConfig(t *testing.T, got Config, err error, want Config) {
	t.Helper()
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v (%v)\nwant %+v", got, err, want)
	}
}

func TestFilesAndSetsAsPeopleWriteThem(t *testing.T) {
	const clean = `[World]
Name = "Zürich"
Speed = "Fast"
Terrain = "Flat"
StartingCatalogue = "Minimal"
KeepAwake = true
RadiusMeters = 5000
[Transport]
PublicHosts = ["a.example", "[::1]:80"]
`
	want := Default()
	want.World.Name, want.World.Speed, want.World.Terrain = "Zürich", components.SpeedFast, terrain.Flat
	want.World.StartingCatalogue, want.World.KeepAwake, want.World.RadiusMeters = components.CatalogueMinimal, true, 5000
	want.Transport.PublicHosts = []string{"a.example", "[::1]:80"}

	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, c := range map[string]struct {
		text string
		sets []string
	}{
		"clean":             {text: clean},
		"CRLF and a mark":   {text: "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")},
		"UTF-16 little":     {text: utf16(unicode.LittleEndian)},
		"UTF-16 big":        {text: utf16(unicode.BigEndian)},
		"lower case":        {text: strings.ToLower(clean), sets: []string{"WORLD.NAME=Zü\u200brich\n"}},
		"other spellings":   {text: strings.NewReplacer(`"Fast"`, "10", "5000", "5e3", "true", `"True"`).Replace(clean)},
		"the last set wins": {text: clean, sets: []string{"World.Speed=0", "world.speed = 10", "World.RadiusMeters=05_000"}},
		"a bare list":       {text: clean, sets: []string{"Transport.PublicHosts=a.example, [::1]:80"}},
		"a TOML list": {
			text: clean, sets: []string{"Transport.PublicHosts=[]", `Transport.PublicHosts=["a.example", '[::1]:80']`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := load(t, c.text, c.sets...)
			wantConfig(t, got, err, want)
		})
	}
}

func TestOnlyANamedFileMustExist(t *testing.T) {
	dir := t.TempDir()
	got, err := Load("", filepath.Join(dir, "new"), nil)
	wantConfig(t, got, err, Default())

	named := filepath.Join(dir, "named.toml")
	_, err = Load(named, dir, nil)
	wantProblems(t, err, "named.toml")
	_, err = Load(dir, dir, nil)
	wantProblems(t, err, "cannot read the configuration")

	for path, text := range map[string]string{named: "", filepath.Join(dir, FileName): "passed over"} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err = Load(named, dir, nil)
	wantConfig(t, got, err, Default())
}

func TestEveryProblemIsListed(t *testing.T) {
	_, err := load(t, `
Seed = 4
[Chat]
AgentBurst = 6
AgentPerMinute = 21
[Wrold]
Speed = 1
[World]
ChunkSizeMeters = 7
Name = 1.10
Speed = 2
ViewRadiusChunks = 2.5
`, "World.Sede=1", "World.KeepAwake", "Limits.LuaInstructionSlice=1000001", "World.RadiusMeters=50")
	wantProblems(t, err,
		`"Seed" (given 4) is not a setting: did you mean World.Seed?`,
		"throng.toml: World.ChunkSizeMeters is 7, but must be a whole number from 8 to 128",
		"World.Name is 1.1 without quotes",
		"World.Speed is 2, but must be Paused (0), Normal (1), Fast (10), Faster (100) or Fastest (1000)",
		"World.ViewRadiusChunks is 2.5",
		"did you mean World.Speed?",
		`--set: "World.Sede" (given "1") is not a setting: did you mean World.Seed?`,
		"write Section.Key=value",
		"Limits.LuaInstructionSlice is 1000001, but may be at most 1000000 while Limits.MaxLuaInstructionsPerExecution is "+
			"1000000",
		"Chat.AgentPerMinute is 21, but may be at most 20",
		"Chat.AgentBurst is 6, but may be at most 5",
	)
}

func TestRefusedSets(t *testing.T) {
	for set, want := range map[string]string{
		"World.Seed=-1":                           "from 0 to 9007199254740991",
		"World.Seed=9007199254740992":             "from 0 to 9007199254740991",
		"World.Speed=65537":                       "Fastest (1000)",
		"World.Terrain=hilly":                     "Natural or Flat",
		"World.KeepAwake=":                        "true or false",
		"World.RadiusMeters=95":                   "to hold the common",
		"World.Name=\u200b":                       `"\u200b"`,
		"World.Name=\xff":                         "1 to 64 characters",
		"World.Ruleset=9lives":                    "starting with a letter",
		"Transport.PublicHosts=https://a.example": "no scheme",
		"Mcp.Colour=red":                          "that section has Enabled, ReadOnly, SessionMinutes, MaxBodyBytes",
		"Weather.Rain=1":                          "the sections are World, Limits, Chat, AccountApi, Transport, Mcp",
		strings.Repeat("x", 1<<20) + "=1":         `x…"`,
	} {
		_, err := load(t, "", set)
		wantProblems(t, err, want)
	}
}

func TestRefusedFiles(t *testing.T) {
	for text, want := range map[string]string{
		"[World]\nSeed = 1\nseed = 2":            "given twice, as World.Seed and as World.seed, which is ambiguous",
		"World.Seed = 1\nworld.Seed = 2":         "ambiguous",
		"[World]\nSeed = 1\nSeed = 2":            "throng.toml:3:1",
		"[World]\r\nTerrain = Flat\r\n":          `"Terrain = Flat" is not valid TOML`,
		"[World]\nName = \"Z\xfcrich\"":          "UTF-8",
		"[World.Seed]\nValue = 1":                "World.Seed is a table",
		"[World]\nSeed = [1]":                    "World.Seed is the list",
		"[Transport]\nPublicHosts = [1]":         "a list of hosts",
		"a = " + strings.Repeat("[", 60_000):     "not valid TOML",
		strings.Repeat("#", maxFileBytes) + "\n": "over the limit of 65536 bytes",
	} {
		_, err := load(t, text)
		wantProblems(t, err, want)
	}
}

func TestCheckCoversSettingsMadeInCode(t *testing.T) {
	c := Default()
	if err := c.Check(); err != nil {
		t.Fatal(err)
	}
	c.World.Speed, c.Chat.PlayerBurst, c.Chat.AgentPerMinute = 3, 0, 99
	wantProblems(t, c.Check(), "World.Speed", "Chat.PlayerBurst is 0", "out-talk")
}
