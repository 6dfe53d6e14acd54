package scene

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

type node struct {
	Name        string
	Translation [3]float64
	Mesh        int
	Children    []int
}

// document is as much of a file as these tests read.
type document struct {
	Nodes  []node
	Meshes []struct {
		Primitives []struct{ Attributes struct{ Position int } }
	}
	Accessors   []struct{ BufferView, Count int }
	BufferViews []struct{ ByteOffset int }

	buffer []byte
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func export(t *testing.T, r *testworld.Harness, site world.Site) (d document) {
	t.Helper()
	file := must(Export(t.Context(), must(world.ReadExcerpt(t.Context(), r.Store, site))))
	end := 20 + binary.LittleEndian.Uint32(file[12:])
	if err := json.Unmarshal(file[20:end], &d, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatal(err)
	}
	d.buffer = file[end+8:]
	return d
}

func (d document) named(name string) []node {
	return slices.DeleteFunc(slices.Clone(d.Nodes), func(n node) bool { return n.Name != name })
}

func (d document) vertices(n node) (all [][3]float32) {
	for _, primitive := range d.Meshes[n.Mesh].Primitives {
		accessor := d.Accessors[primitive.Attributes.Position]
		some := make([][3]float32, accessor.Count)
		must(binary.Decode(d.buffer[d.BufferViews[accessor.BufferView].ByteOffset:], binary.LittleEndian, some))
		all = append(all, some...)
	}
	return all
}

func hills(t *testing.T) *testworld.Harness {
	return testworld.New(t, "World.Terrain=Natural", "World.Seed=1", "World.ViewRadiusChunks=1")
}

func TestTheGroundAndWaterAreTheWorlds(t *testing.T) {
	r, site := hills(t), world.Site{X: -301.5, Z: -77, RadiusMeters: 210}
	for r.World.Terrain.HeightAt(site.X, site.Z) >= 0 {
		site.X -= 50
	}
	r.Join("ada")
	d, wet := export(t, r, site), map[[3]float32]bool{}
	for _, v := range d.vertices(d.named("Water")[0]) {
		wet[v] = true
	}
	ground := d.vertices(d.named("Ground")[0])
	for _, v := range ground {
		x, z := float64(v[0]), float64(v[2])
		if want := r.World.Terrain.HeightAt(x+site.X, z+site.Z); math.Abs(float64(v[1])-want) > 1e-3 ||
			math.Hypot(x, z) > site.RadiusMeters+3 || want < 0 && !wet[[3]float32{v[0], 0, v[2]}] {
			t.Fatalf("there is a vertex at %v, where the ground is %v high", v, want)
		}
	}
	if squares := math.Pi * site.RadiusMeters * site.RadiusMeters / 4; float64(len(ground)) < squares {
		t.Errorf("%d vertices cannot cover %v squares", len(ground), squares)
	}
}

func TestWhatIsFelledOrPickedIsNotExported(t *testing.T) {
	r := hills(t)
	ada, tree, bush := r.Join("ada"), r.Wild(components.NaturalTree), r.Wild(components.NaturalBush)
	verticesAt := func(at components.Vec3) int {
		d := export(t, r, world.Site{X: at.X, Z: at.Z, RadiusMeters: 1})
		if len(d.named("Nature")) == 0 {
			return 0
		}
		return len(d.vertices(d.Nodes[d.named("Nature")[0].Children[0]]))
	}
	standing, ripe := verticesAt(tree.At), verticesAt(bush.At)
	ada.Stand(tree.At.X-1, tree.At.Z)
	ada.Must(&wire.RemoveNatural{Entity: tree.ID})
	ada.Stand(bush.At.X-1, bush.At.Z)
	ada.Must(&wire.UseEntity{Entity: bush.ID})
	if felled, picked := verticesAt(tree.At), verticesAt(bush.At); standing == 0 || felled != 0 || picked == 0 ||
		picked >= ripe {
		t.Errorf("the tree went from %d vertices to %d, and the bush from %d to %d", standing, felled, ripe, picked)
	}
}

func TestADrapedRibbonFollowsTheGround(t *testing.T) {
	r := hills(t)
	ada, site := r.Join("ada"), world.Site{X: 200, Z: 0, RadiusMeters: 20}
	ground := r.World.Terrain.HeightAt
	for ground(site.X, site.Z) < 1 || math.Abs(ground(site.X+8, site.Z)-ground(site.X-8, site.Z)) < 1 {
		site.X += 20
	}
	ada.Stand(site.X, site.Z+5)
	path := ada.Must(&wire.CreateBlueprint{Design: []byte(`{"Name":"Path","Parts":[{"Id":"strip","Shape":"Ribbon","Draped":true,
		"Scale":{"X":1,"Y":0.2,"Z":1},"Path":[{"X":0,"Y":0,"Z":-8},{"X":0,"Y":0,"Z":8}]}]}`)}).Design.ID
	ada.Must(&wire.SpawnBlueprint{BlueprintID: path, At: testworld.At(site.X, site.Z), Yaw: 90})
	d := export(t, r, site)
	origin, vertices := d.named("Path")[0].Translation, d.vertices(d.named("strip")[0])
	for _, v := range vertices {
		above := origin[1] + float64(v[1]) - ground(site.X+float64(v[2]), site.Z-float64(v[0]))
		if math.Abs(math.Abs(above)-0.1) > 1e-3 || len(vertices) < 8*16 {
			t.Fatalf("of %d vertices, %v is %v above the ground", len(vertices), v, above)
		}
	}
}

func TestAScenePassesOverBodiesAndWhatIsHiddenOrOutside(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	rude := ada.Design("Rude", 1, "")
	ada.Build(rude, 80, 0)
	ada.Build(rude, 89, 9)
	ada.Build(shipped.Sheep, 83, 0)
	ada.Stand(78, 0)
	d, _ := r.World.Designs.Get(rude)
	r.World.HideDesign(d)
	ada.Design("Another", 2, "") // whose answer waits for the disk
	for still, want := range map[bool]string{true: "Hidden design", false: "Hidden design,Sheep"} {
		var names []string
		d := export(t, r, world.Site{X: 80, RadiusMeters: 10, Still: still})
		for _, child := range d.named("Built")[0].Children {
			names = append(names, d.Nodes[child].Name)
		}
		if got := strings.Join(names, ","); got != want {
			t.Errorf("with still %v it has %s", still, got)
		}
	}
}

func TestACrowdPastTheLimitIsRefusedByName(t *testing.T) {
	r := testworld.New(t)
	r.Populate(world.MaxSceneThings+1, components.Vec3{}, 300)
	r.Join("ada")
	_, err := world.ReadExcerpt(t.Context(), r.Store, world.Site{RadiusMeters: world.MaxSceneRadiusMeters})
	if err == nil || !strings.Contains(err.Error(), " than MaxScene") {
		t.Errorf("it gave %v", err)
	}
}

func TestWhatIsPlantedIsExportedAndPictured(t *testing.T) {
	r := testworld.New(t)
	ada, shot := r.Join("ada"), Shot{Map: true, At: vec{X: 208, Y: 1, Z: 16}, RadiusMeters: 2}
	ada.Claim(208, 16)
	ada.Stand(200, 16)
	bare := take(t, ada, shot).RGBAAt(140, 140)
	ada.Must(&wire.Plant{At: testworld.At(208, 16), Species: components.SpeciesWillow})
	if take(t, ada, shot).RGBAAt(140, 140) == bare {
		t.Errorf("the place is %v with the tree and without it", bare)
	}
	if nature := export(t, r, world.Site{X: 208, Z: 16, RadiusMeters: 1}).named("Nature"); len(nature) != 1 ||
		len(nature[0].Children) != 1 {
		t.Errorf("the export has %+v", nature)
	}
}
