package components

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// testdata/sets.txt is the contract with clients and stored worlds. A line may only grow at its end.
func TestClosedSetsKeepTheirNamesAndNumbers(t *testing.T) {
	want, err := os.ReadFile("testdata/sets.txt")
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, set := range ClosedSets() {
		var members []string
		for _, m := range set.Members {
			members = append(members, fmt.Sprint(m.Name, " ", m.Number))
		}
		if set.Flags {
			set.Name += " flags"
		}
		fmt.Fprintf(&got, "%s: %s\n", set.Name, strings.Join(members, ", "))
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Error(diff)
	}
	if ClosedSets()[0].Members[0].Name = "Changed"; AccessEntity.String() != "Entity" {
		t.Error("a caller can change a set")
	}
	if got := Members[SimulationSpeed](); !slices.Equal(got, []SimulationSpeed{0, 1, 10, 100, 1000}) {
		t.Errorf("the speeds are %d", got)
	}
}

func TestSpelling(t *testing.T) {
	for want, member := range map[string]interface {
		fmt.Stringer
		MarshalText() ([]byte, error)
	}{
		"None": PermitNone, "All": PermitAll, "Inspect, Use": PermitUse | PermitInspect,
		"Build, Handle": PermitHandle | PermitBuild,
		"Everything":    AudiencePlay | AudienceAuthoring, "forked": DesignForked, "Fastest": SpeedFastest,
		"Permission(513)": PermitInspect | 512, "SimulationSpeed(11)": SpeedFast | SpeedNormal, "BiomeType(8)": BiomeSnow + 1,
	} {
		text, err := member.MarshalText()
		if outside := strings.HasSuffix(want, ")"); member.String() != want || outside != (err != nil) ||
			!outside && string(text) != want {
			t.Errorf("%s is shown as %v and travels as %q, %v", want, member, text, err)
		}
	}
}

func TestEveryPermissionSurvivesTheTrip(t *testing.T) {
	for want := range PermitAll + 1 {
		got := PermitAll
		if err := got.UnmarshalText([]byte(want.String())); err != nil || got != want {
			t.Errorf("%v came back as %v, %v", want, got, err)
		}
		if want.Has(PermitUse|PermitBuild) != (want&6 == 6) {
			t.Errorf("%v is wrong about having both Use and Build", want)
		}
	}
}

func TestReadingMembers(t *testing.T) {
	const refused = Permission(1 << 15)
	for text, c := range map[string]struct{ exact, folded Permission }{
		"Use,Inspect": {3, 3}, "Use, Use, None": {2, 2}, "use, INSPECT ": {refused, 3}, "in_spect": {refused, 1},
		"": {refused, refused}, "Use,": {refused, refused}, "Use Build": {refused, refused}, "2": {refused, refused},
	} {
		var exact Permission
		if exact.UnmarshalText([]byte(text)) != nil {
			exact = refused
		}
		folded, err := ParseFold[Permission](text)
		if err != nil {
			folded = refused
		}
		if exact != c.exact || folded != c.folded {
			t.Errorf("%q reads as %v, and folded as %v", text, exact, folded)
		}
	}
	if got, err := ParseFold[AssetMaterial](" dark_wood"); got != MaterialDarkWood || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	if _,
		err :=
		ParseFold[ChatScope]("Public, Local"); fmt.Sprint(err) != `"Public, Local" is not a member of ChatScope (Public, Local, Direct, Group)` {
		t.Errorf("got %v", err)
	}
}
