package design

import (
	"fmt"
	"testing"

	"github.com/throng/throng/components"
)

func (s *shelf) problems(text string) Problems {
	_, problems := Admit([]byte(text), MCP, defaultLimits(), s.Catalogue)
	return problems
}

func TestPiecesTakeThePlaceOfWhatIncludesThem(t *testing.T) {
	s := newShelf(t)
	leaf := s.create(post("Leaf", 1))
	twig := s.create(post("Twig", 2, `"includes":[{`+naming(leaf)+`,"offset":[0,1,2],"rotation":[0,-135,0]}]`))
	tree := s.create(post("Tree", 3, `"includes":[{`+naming(twig)+`,"offset":[10,0,0],"rotation":[0,90,0],"tag":"east"}]`))
	got := s.Pieces(tree.ID)
	want := []Piece{{Design: tree}, {twig, vec(10, 0, 0), 90, "east"}, {leaf, vec(12, 1, 0), 315, "east"}}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestIncludesAtTheirEdges(t *testing.T) {
	s := newShelf(t)
	leaf := s.create(post("Leaf", 1))
	placed := func(fields string) string { return post("Placed", 2, `"includes":[{`+naming(leaf)+`,`+fields+`}]`) }
	nest := []*Design{leaf}
	for depth := range 4 {
		nest = append(nest, s.create(post(fmt.Sprint("Nest ", depth), 2, including(nest[depth], 1))))
	}
	fifty := s.create(post("Fifty", 2, including(leaf, 50)))
	for _, c := range []struct{ good, bad, words string }{
		{post("Row", 2, including(leaf, 64)), post("Row", 2, including(leaf, 65)), "MaxIncludes (64)"},
		{post("Deep", 2, including(nest[3], 1)), post("Deep", 2, including(nest[4], 1)), "MaxIncludeDepth (4)"},
		{
			post("Many", 2, including(fifty, 5)),
			post("Many", 2, `"includes":[`+numbered(5, "{"+naming(fifty)+"}")+`,{`+naming(leaf)+`}]`),
			"MaxEntitiesPerSpawn (256)",
		},
		{placed(`"offset":[0,0,-256]`), placed(`"offset":[0,0,-256.001]`), "MaxIncludeOffsetMeters (256)"},
		{placed(`"tag":` + quoted(32)), placed(`"tag":` + quoted(33)), "MaxTagLength (32)"},
		{placed(`"rotation":[0,1,0]`), placed(`"rotation":[1,0,0]`), "a built thing turns only about Y"},
		{placed(`"tag":""`), post("Lost", 2, including(&Design{ID: ShippedID(99)}, 1)), "there is no design with the id"},
	} {
		admitTo(t, s.Catalogue, c.good)
		wantOnly(t, s.problems(c.bad), c.words)
	}
}

// Put checks nothing, so it can hold what no save would allow: here 64 includes of 64 includes, without end.
func TestNoNestOfIncludesMakesWorkExplode(t *testing.T) {
	s := newShelf(t)
	endless := &Design{ID: components.BlueprintID{1}, Parts: []Part{defaultPart()}}
	for range 64 {
		endless.Includes = append(endless.Includes, Include{BlueprintID: endless.ID})
	}
	s.Put(endless)
	if pieces := s.Pieces(endless.ID); len(pieces) != 256 {
		t.Errorf("it has %d pieces", len(pieces))
	}
	want := "The design has 2 problems: its includes nest deeper than MaxIncludeDepth (4); " +
		"with all that it includes, building it would make more things than MaxEntitiesPerSpawn (256)."
	if got := s.problems(post("Bomb", 1, including(endless, 64))); got.Error() != want {
		t.Errorf("got %v", got)
	}
}
