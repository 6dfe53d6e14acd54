package gallery

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

const kite = `{"name":"Kite","parts":[{"position":[0,2.5,0]}]}`

func previewOf(query, body string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/designs/preview"+query, strings.NewReader(body))
	r.Header.Set("X-World-Token", "good")
	return r
}

func TestAPreviewDrawsTheViewsAskedFor(t *testing.T) {
	s := newSite(t, 30)
	for query, want := range map[string]string{
		"?size=thumb":                     "[isometric]",
		"?size=thumb&views=Top,front,top": "[top front]",
		"?size=thumb&views=all":           "[isometric front back left right top]",
	} {
		got := decode[previewAnswer](t, s.send(previewOf(query, kite), 200))
		if fmt.Sprint(got.DrawnViews) != want || len(got.Views) != len(got.DrawnViews) || len(got.AvailableViews) != 6 ||
			got.Findings[0].Code != "hovers" {
			t.Errorf("%s drew %v of %v, and found %v", query, got.DrawnViews, got.AvailableViews, got.Findings)
		}
		for _, view := range got.DrawnViews {
			file, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(got.Views[view], "data:image/png;base64,"))
			wantPicture(t, file, 190)
		}
	}
	wantPicture(t, s.send(previewOf("", kite), 200, "Accept", "image/png").Body.Bytes(), 460)
	wantPicture(t, s.send(previewOf("?view=top&size=thumb", "\uFEFF"+kite), 200).Body.Bytes(), 190)
	if saved, _ := s.Designs.List("Kite", components.BlueprintID{}, 1); len(saved) > 0 {
		t.Error("a preview was saved")
	}
}

func TestAPreviewTakesASizeAViewpointAndACutaway(t *testing.T) {
	s, seen := newSite(t, 30), map[string]bool{}
	for _, more := range []string{"", "bearingDegrees=10", "pitchDegrees=10", "cutAboveHeight=2.5", "cutNearFraction=.5"} {
		file := s.send(previewOf("?view=isometric&size=100&"+more, kite), 200).Body.Bytes()
		if wantPicture(t, file, 100); seen[string(file)] {
			t.Errorf("%s changed nothing", more)
		}
		seen[string(file)] = true
	}
	wantText(t, s.send(previewOf("?pitchDegrees=steep", kite), 400), "pitchDegrees must be a number")
	wantText(t, s.send(previewOf("?cutNearFraction=NaN", kite), 400), "must be from 0 to 0.95")

	s = newSite(t, 2)
	s.send(previewOf("?views=front,top&size=800", kite), 200)
	s.send(previewOf("?size=thumb", kite), 429)
}

func TestAPreviewWithNoViewsRespellsTheDesign(t *testing.T) {
	s := newSite(t, 30)
	for query, body := range map[string]string{"?views=none": kite,
		"?views=none&spelling=socket": `{"Name":"Kite","Parts":[{"Position":{"Y":2.5}}]}`} {
		w := s.send(previewOf(query, body), 200)
		wantText(t, w, `"drawnViews":[]`, `"code":"hovers"`, `"Id":"part_1","Shape":"Cube","Material":"Wood","Position":{"X":0,"Y":2.5,"Z":0}`)
	}
}

func TestAPreviewIsRefusedInTheValidatorsWords(t *testing.T) {
	s := newSite(t, 30)
	const bad = `{"name":"","parts":[{"shape":"blob","position":[99,0,0]}]}`
	_, problems := design.Admit([]byte(bad), design.MCP, design.LimitsOf(s.Config), s.Designs)
	if got := decode[map[string]string](t, s.send(previewOf("", bad), 400)); len(problems) != 3 ||
		got["refused"] != problems.Error() {
		t.Errorf("got %q, want %q", got, problems)
	}
	for query, words := range map[string]string{"?view=under": "is not a view", "?views=top,": "is not a view",
		"?view=all": "one view", "?size=1": "is not a size",
		"?view=none": "one view", "?spelling=lua": "is not a spelling"} {
		wantText(t, s.send(previewOf(query, kite), 400), words)
	}
}

func TestAPreviewsBodyIsBounded(t *testing.T) {
	s := newSite(t, 30)
	full := kite + strings.Repeat(" ", 262144-len(kite))
	s.send(previewOf("?size=thumb", full), 200)
	wantText(t, s.send(previewOf("", full+" "), 413), "Mcp.MaxBodyBytes (262144)")
}

func TestPreviewsAreForTheSignedInAndRationedByAddress(t *testing.T) {
	s := newSite(t, 2)
	s.send(previewOf("", kite), 401, "X-World-Token", "")
	s.send(previewOf("?size=thumb", kite), 200)
	s.send(previewOf("", "{}"), 400)
	refused := s.send(previewOf("", kite), 429, "X-Forwarded-For", "192.0.2.9")
	if wantText(t, refused, "Transport.PreviewsPerMinute (2"); refused.Header().Get("Retry-After") == "" {
		t.Error("the refusal does not say when to try again")
	}
	elsewhere := previewOf("?size=thumb", kite)
	elsewhere.RemoteAddr = "192.0.2.9:1"
	s.send(elsewhere, 200)
}
