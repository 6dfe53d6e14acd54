package server_test

import (
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/wire"
)

func TestTheWorldsFacts(t *testing.T) {
	s := serve(t, "World.Seed=42", "World.Name=<script>&")
	s.join("ada").must(&wire.StopEntity{})
	s.get("/healthz").expect(t, http.StatusOK)
	s.get("/world").expect(t, http.StatusOK, `"seed":42,`, `"players":1,`, `"entities":1,`, `"at":"T+0d 00:`, `"tickMs":{"p50":`, `"regions":{"unloaded":0,`)
	page := s.get("/status")
	if page.expect(t, http.StatusOK, "<h1>&lt;script&gt;&amp;</h1>", "/map.png"); strings.Contains(page.body, "<script>") {
		t.Error("the world's name is markup")
	}
	s.get("/site.css").expect(t, http.StatusOK)
	s.get("/ws").expect(t, http.StatusUpgradeRequired, "WebSocket")
	s.get("/nowhere").expect(t, http.StatusNotFound, `{"refused":"There is no route`)
	s.call(http.MethodPost, "/world", "").expect(t, http.StatusMethodNotAllowed, `{"refused":`)
}

func TestTheMapShowsWhatIsBuiltAndIsBounded(t *testing.T) {
	s := serve(t)
	s.join("ada").must(&wire.SpawnBlueprint{BlueprintID: shipped.House, At: &wire.Place{X: 1016, Z: -2000}})
	picture, err := png.Decode(strings.NewReader(s.get("/map.png?x=1000&z=-2000&side=64").body))
	check(t, err)
	if ground, house := picture.At(128, 256), picture.At(384, 256); ground == house || ground != picture.At(256, 100) {
		t.Errorf("the ground is %v and the house %v", ground, house)
	}
	for query, want := range map[string]string{
		"side=15": "MinMapSideMeters (16)", "side=1e9": "MaxMapSideMeters", "side=NaN": "MaxMapSideMeters",
		"x=east": "x must be a number", "z=Inf": "finite", "x=100001": "World.RadiusMeters",
	} {
		s.get("/map.png?"+query).expect(t, http.StatusBadRequest, want)
	}
}

func TestProfilesNeedTheTokenAndMetricsDoNot(t *testing.T) {
	s := serve(t)
	s.join("ada")
	s.get(s.Admin.URL+"/metrics").expect(t, http.StatusOK, "throng_connections 1\n",
		`throng_phase_seconds_total{phase="systems"}`, "go_goroutines")
	s.get("/metrics").expect(t, http.StatusNotFound)
	heap := s.Admin.URL + "/debug/pprof/heap"
	s.get(heap).expect(t, http.StatusUnauthorized, "admin.json")
	s.get(heap, "Authorization", "Bearer guess").expect(t, http.StatusUnauthorized)
	s.get(heap, "Authorization", "Bearer "+s.Admin.Token).expect(t, http.StatusOK)
	s.get(heap+"?token="+s.Admin.Token).expect(t, http.StatusOK)
	file := filepath.Join(s.dir, "admin.json")
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the token's file is %v, %v", info, err)
	}
}
