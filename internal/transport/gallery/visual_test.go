package gallery

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAVisualIsEncodedOnceUntilItsDesignChanges(t *testing.T) {
	s := newSite(t, 1)
	var tag string
	for i, design := range []struct{ name, shape string }{{"One", "Cube"}, {"Two", "Cube"}, {"Two", "Cone"}} {
		path := s.save(1, `{"name":"`+design.name+`","parts":[{"shape":"`+design.shape+`"}]}`) + "/visual.json"
		r := func() *http.Request { return httptest.NewRequest(http.MethodGet, path, nil) }
		w := s.send(r(), http.StatusOK, "If-None-Match", tag)
		tag = w.Header().Get("ETag")
		s.send(r(), http.StatusNotModified, "If-None-Match", tag)
		again := s.send(r(), http.StatusOK).Body.String()
		if again != w.Body.String() || !strings.Contains(again, design.name) || len(s.visuals.byKey) != i+1 {
			t.Errorf("with %d kept, it gave %s", len(s.visuals.byKey), again)
		}
	}
}
