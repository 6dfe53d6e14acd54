package gallery

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/transport/reply"
)

const markup = `"><script>x</script>`

// site is a gallery of the shipped designs, in which anyone who sends the token "good" is signed in.
type site struct {
	*gallery
	t   *testing.T
	mux *http.ServeMux
}

func newSite(t *testing.T, previewsPerMinute int) *site {
	settings := config.Default()
	settings.Transport.PreviewsPerMinute = previewsPerMinute
	s := &site{t: t, mux: http.NewServeMux(), gallery: newGallery(Options{
		Designs: design.NewCatalogue(), Config: &settings,
		AuthorName: func(components.OwnerID) string { return "author" + markup },
		SignedIn: func(w http.ResponseWriter, r *http.Request) bool {
			if r.Header.Get("X-World-Token") != "good" {
				reply.Refuse(w, http.StatusUnauthorized, "Sign in.")
			}
			return r.Header.Get("X-World-Token") == "good"
		},
	})}
	for _, d := range shipped.Catalogue(components.CatalogueFull) {
		s.Designs.Put(d)
	}
	s.mount(s.mux)
	return s
}

// save stores a design under the id with a number, and returns the path of its page.
func (s *site) save(number byte, text string) string {
	s.t.Helper()
	draft, problems := design.Admit([]byte(text), design.MCP, design.LimitsOf(s.Config), s.Designs)
	if problems != nil {
		s.t.Fatal(problems)
	}
	d := draft.Design()
	d.ID, d.Author = components.BlueprintID{number}, components.PlayerOwner(components.PlayerID{1})
	s.Designs.Put(d)
	return fmt.Sprint("/designs/", d.ID)
}

// send makes a request with headers given as name, value, and so on, and checks the status of the answer.
func (s *site) send(r *http.Request, status int, headers ...string) *httptest.ResponseRecorder {
	s.t.Helper()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	w := httptest.NewRecorder()
	if s.mux.ServeHTTP(w, r); w.Code != status {
		s.t.Fatalf("%s %s: got %d, want %d: %.300s", r.Method, r.URL, w.Code, status, w.Body)
	}
	return w
}

func (s *site) get(path string, status int, headers ...string) *httptest.ResponseRecorder {
	s.t.Helper()
	return s.send(httptest.NewRequest(http.MethodGet, path, nil), status, headers...)
}

func decode[T any](t *testing.T, w *httptest.ResponseRecorder) (value T) {
	t.Helper()
	if err := json.Unmarshal(w.Body.Bytes(), &value); err != nil || w.Header().Get("Content-Type") != "application/json" {
		t.Fatalf("%v: %.300s", err, w.Body)
	}
	return value
}

func wantText(t *testing.T, w *httptest.ResponseRecorder, wanted ...string) {
	t.Helper()
	for _, text := range wanted {
		if !strings.Contains(w.Body.String(), text) {
			t.Errorf("there is no %s in %.2000s", text, w.Body)
		}
	}
}

func wantPicture(t *testing.T, file []byte, side int) {
	t.Helper()
	if got, err := png.DecodeConfig(bytes.NewReader(file)); err != nil || got.Width != side {
		t.Errorf("the picture is %d wide, want %d: %v", got.Width, side, err)
	}
}

func TestTheListIsPagedAndSearched(t *testing.T) {
	s := newSite(t, 1)
	for i := range byte(41) {
		s.save(i+1, fmt.Sprintf(`{"name":"Post & rail %d","parts":[{}]}`, i+1))
	}
	first := decode[listing](t, s.get("/designs?search=post+%26", 200, "Accept", "application/json"))
	if len(first.Designs) != 40 || first.Designs[0].Name != "Post & rail 1" {
		t.Fatalf("the first page is %v", first)
	}
	wantText(t, s.get("/designs?search=post+%26", 200), `href="/designs?search=post%20%26&amp;after=`+first.Next.String())
	last := decode[listing](t, s.get("/designs?search=post+%26&after="+first.Next.String(), 200, "Accept",
		"application/json"))
	if len(last.Designs) != 1 || last.Designs[0].Name != "Post & rail 41" || !last.Next.IsZero() {
		t.Errorf("the last page is %v", last)
	}
	wantText(t, s.get("/designs", 200), "Settler", "Hamlet", shipped.Hut.String()+"/isometric.png?size=thumb")
	wantText(t, s.get("/designs?search=zebra", 200), "No design was found")
	wantText(t, s.get("/designs?search=zebra", 200, "Accept", "application/json"), `{"designs":[]}`)
}

func TestADesignsPage(t *testing.T) {
	s := newSite(t, 1)
	path := s.save(1, `{"name":"Kite","parts":[{"id":"sail","position":[0,2.5,0],"colour":"f00"}],"capability":{"mass":1},
		"includes":[{"designId":"`+shipped.Crate.String()+`"}]}`)
	wantText(t, s.get(path, 200), "<title>Kite</title>", path+"/top.png", "Warning: hovers", "<td>sail", "0, 2.5, 0",
		`fill="#ff0000"`, ">Crate</a>", "physics")
	wantText(t, s.get(path, 200, "Accept", "application/json"), `"name":"Kite"`, `"findings":[{"code":"hovers"`, `"position":[0,2.5,0]`, `"top":"`+path+`/top.png"`)

	sent := decode[design.Design](t, s.get(fmt.Sprint("/designs/", shipped.Hamlet, "/visual.json"), 200))
	if hamlet, _ := s.Designs.Get(shipped.Hamlet); sent.ID != hamlet.ID || sent.Digest() != hamlet.Digest() {
		t.Errorf("visual.json is not the design's geometry")
	}
}

func TestWhatAnAuthorWritesStaysText(t *testing.T) {
	s := newSite(t, 1)
	text := strings.ReplaceAll(markup, `"`, `\"`)
	inner := s.save(1, `{"name":"</title>`+text+`","parts":[{"tag":"`+text+`","surface":"s"}],
		"materials":[{"name":"s","svg":"<svg id='untrusted' viewBox='0 0 1 1'/>"}]}`)
	outer := s.save(2, `{"name":"Outer","parts":[{}],"includes":[{"designId":"`+strings.TrimPrefix(inner, "/designs/")+`","tag":"`+text+`"}]}`)
	for _, path := range []string{"/designs", "/designs?search=%22%3E%3Cscript%3E", inner, outer} {
		w := s.get(path, 200)
		wantText(t, w, "&gt;&lt;script&gt;x")
		if page := w.Body.String(); strings.Contains(page, "<script") || strings.Contains(page, "untrusted") ||
			strings.Count(page, "</title>") != 1 {
			t.Errorf("%s holds an author's markup: %s", path, page)
		}
	}
}

func TestAPageLoadsThePatternedPreviewOnlyIfItIsServed(t *testing.T) {
	s := newSite(t, 1)
	path := s.save(1, kite)
	for _, s.Patterned = range []bool{false, true} {
		if page := s.get(path, 200).Body.String(); strings.Contains(page, "gallery.js") != s.Patterned {
			t.Errorf("with Patterned %v: %s", s.Patterned, page)
		}
	}
}

func TestWhatIsNotThereIsRefusedInJSON(t *testing.T) {
	s, hut := newSite(t, 1), fmt.Sprint("/designs/", shipped.Hut)
	for _, c := range []struct {
		path   string
		status int
		words  string
	}{
		{"/designs/%3Cscript%3E", 404, "is not a GUID"},
		{fmt.Sprint("/designs/", design.ShippedID(99), "/visual.json"), 404, "There is no design with the id"},
		{hut + "/under.png", 404, `"under" is not a view`},
		{hut + "/top", 404, "top.png"},
		{hut + "/top.png?size=1024", 400, `"1024" is not a size`},
		{hut + "/top.png?size=9000", 400, `"9000" is not a size`},
		{"/designs?after=1", 400, "is not a GUID"},
	} {
		if got := decode[map[string]string](t, s.get(c.path, c.status))["refused"]; !strings.Contains(got, c.words) {
			t.Errorf("%s: got %q", c.path, got)
		}
	}
}

func TestPicturesAreCachedByWhatTheyShow(t *testing.T) {
	s := newSite(t, 1)
	const thumb = "/front.png?size=thumb"
	inner := s.save(1, `{"name":"Inner","parts":[{"position":[0,2,0]}]}`)
	outer := s.save(2, `{"name":"Outer","parts":[{}],"includes":[{"designId":"`+strings.TrimPrefix(inner,
		"/designs/")+`"}]}`)
	first := s.get(outer+thumb, 200)
	wantPicture(t, first.Body.Bytes(), 190)
	s.get(outer+thumb, 304, "If-None-Match", first.Header().Get("ETag"))

	s.studio.waiting.Store(maxWaiting)
	if again := s.get(outer+thumb, 200); !bytes.Equal(again.Body.Bytes(), first.Body.Bytes()) {
		t.Error("the cached picture differs")
	}
	wantText(t, s.get(outer+"/front.png", 503), "MaxWaitingRenders (256)")
	s.studio.waiting.Store(maxWaiting - 1)
	wantPicture(t, s.get(outer+"/front.png", 200).Body.Bytes(), 460)

	s.save(1, `{"name":"Inner","parts":[{"position":[0,2,0],"shape":"cone"}]}`)
	if changed := s.get(outer+thumb, 200, "If-None-Match", first.Header().Get("ETag")); bytes.Equal(changed.Body.Bytes(),
		first.Body.Bytes()) {
		t.Error("the picture outlived the shape of what the design includes")
	}
}
