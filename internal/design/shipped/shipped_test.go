package shipped

import (
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

func TestDesignsSurviveTheStore(t *testing.T) {
	for _, d := range Catalogue(components.CatalogueFull) {
		stored, err := json.Marshal(d)
		if err != nil {
			t.Fatal(err)
		}
		var loaded design.Design
		if err := json.Unmarshal(stored, &loaded, json.RejectUnknownMembers(true)); err != nil {
			t.Fatal(err)
		}
		if loaded.Digest() != d.Digest() || loaded.ID != d.ID || loaded.Model().Max != d.Model().Max {
			t.Errorf("%s changed on its way through %s", d.Name, stored)
		}
	}
}
