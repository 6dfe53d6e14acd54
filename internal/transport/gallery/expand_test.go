package gallery

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestExpandingIsBoundedAndRationedApartFromPreviews(t *testing.T) {
	s := newSite(t, 1)
	of := func(entry string) *http.Request {
		return httptest.NewRequest(http.MethodPost, "/designs/expand", strings.NewReader(entry))
	}
	got := decode[expansion](t, s.send(of(`{"Id":"s","Text":"Inn","Mirror":"x"}`), 200))
	if len(got.Parts) != 2 || len(got.Materials) != 1 || got.Parts[1].Surface != got.Materials[0].ID {
		t.Errorf("got %+v", got)
	}
	s.send(of(`{}],"EntityType":"a","Scripts":[`), 400)
	s.send(of(`{"Shape":"Wall"}`), 400)
	s.send(of(strings.Repeat(" ", maxEntryBytes+1)), 413)
	for range expansionsPerPreview - 4 {
		s.send(of(`{}`), 200)
	}
	s.send(of(`{}`), 429)
	s.send(previewOf("?views=none", kite), 200)
}
