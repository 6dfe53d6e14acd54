package goods_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/goods"
)

func TestOnlyACoinOfThisRealmChangesItsName(t *testing.T) {
	here, there := goods.TagOf(components.PlanetID{}), goods.TagOf(components.PlanetID{1})
	for local, abroad := range map[string]string{
		"ada:gold": "ada.374708fff771:gold", "ada-2:a.b:c": "ada-2.374708fff771:a.b:c", "ada:": "ada.374708fff771:",
		"wood": "wood", "a.b:c": "a.b:c", "x.374708fff771:y": "x.374708fff771:y",
		"ada.0123456789ab:gold": "ada.0123456789ab:gold",
	} {
		if got := here.Qualify(local); got != abroad || here.Localize(got) != local {
			t.Errorf("%s leaves as %s, and comes back as %s", local, got, here.Localize(got))
		}
		if there.Localize(abroad) != abroad || there.Qualify(abroad) != abroad {
			t.Errorf("%s changes in another realm", abroad)
		}
	}
}

func TestARealmsTagDoesNotCountTowardsANamesLength(t *testing.T) {
	tag, longest := goods.TagOf(components.PlanetID{}), "ada:"+strings.Repeat("g", 44)
	for name, want := range map[string]bool{
		longest: true, tag.Qualify(longest): true, longest + "g": false, tag.Qualify(longest + "g"): false,
		tag.Qualify("ada:gold bar"): false, "ada.0123456789ab." + tag.Qualify(longest)[4:]: false,
	} {
		if _, err := goods.Parse(map[string]float64{name: 1}); (err == nil) != want {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
