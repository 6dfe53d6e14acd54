package gallery

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/internal/design/svg/tidy"
)

const exported = `<svg width="8" height="8"><circle r="4" style="fill:red"/><text>a</text></svg>`

func tidyingOf(body string) *http.Request {
	return httptest.NewRequest(http.MethodPost, "/designs/tidy-svg", strings.NewReader(body))
}

func TestARefusedDrawingIsTidiedAndThenAdmitted(t *testing.T) {
	s := newSite(t, 30)
	carrying := func(drawing string) *http.Request {
		return previewOf("?views=none", `{"name":"A","parts":[{}],"materials":[{"name":"m","svg":`+strconv.Quote(drawing)+`}]}`)
	}
	if refusal := s.send(carrying(exported), 400).Body.String(); strings.Count(refusal, "/designs/tidy-svg") != 1 {
		t.Errorf("the refusal does not point to the route once: %s", refusal)
	}
	for _, body := range []string{exported, "\uFEFF {\"svg\":" + strconv.Quote(exported) + "}"} {
		got := decode[tidy.Result](t, s.send(tidyingOf(body), 200, "Content-Type", "application/x-www-form-urlencoded"))
		if len(got.Dropped) != 1 || !strings.Contains(got.SVG, `fill="#f00"`) {
			t.Errorf("got %+v", got)
		}
		s.send(carrying(got.SVG), 200)
	}
}

func TestTidyingIsBoundedAndRationedApartFromPreviews(t *testing.T) {
	s := newSite(t, 4)
	if body := s.send(tidyingOf(`<svg viewBox="0 0 1 1"/>`), 200).Body.String(); !strings.Contains(body, `"dropped":[]`) {
		t.Errorf("nothing dropped is not an empty list: %s", body)
	}
	s.send(tidyingOf("a photograph"), 400)
	s.send(tidyingOf(`{"drawing":"a"}`), 400)
	s.send(tidyingOf(strings.Repeat(" ", tidy.MaxBytes+1)), 413)
	s.send(tidyingOf(exported), 429)
	s.send(previewOf("?views=none", kite), 200)
}
