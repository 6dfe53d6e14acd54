// Package gallery shows a world's designs over HTTP, and previews ones that are not saved. It only reads the
// catalogue: it never touches the world, and none of its work is done on the tick.
package gallery

import (
	"net/http"
	"runtime"
	"strings"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/review"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/reply"
)

// Options are what the gallery needs of a server. Any goroutine may call the functions.
type Options struct {
	Designs    *design.Catalogue
	Config     *config.Config
	AuthorName func(components.OwnerID) string
	// Patterned says that the browser client is served, so that a design's page can be drawn by it too.
	Patterned bool
	// SignedIn checks the two X-World- headers. It has written the refusal if it returns false.
	SignedIn func(w http.ResponseWriter, r *http.Request) bool
}

const (
	maxPictureCacheBytes = 32 << 20
	maxReviewCacheBytes  = 8 << 20
	maxVisualCacheBytes  = 16 << 20
	maxExportCacheBytes  = 40 << 20 // which holds the largest
)

type gallery struct {
	Options
	studio   *studio
	pictures *cache[pictureKey, []byte]
	reviews  *cache[design.Digest, []review.CamelFinding]
	visuals  *cache[visualKey, reply.Encoded]
	exports  *cache[design.Digest, export]
	previews *ratelimit.Buckets[ratelimit.Address]
	tidyings *ratelimit.Buckets[ratelimit.Address] // apart, so that strangers cannot spend an address's previews
}

// Mount adds the routes under /designs, and returns the means for another transport to draw within the same limits.
func Mount(mux *http.ServeMux, options Options) Previewer {
	g := newGallery(options)
	g.mount(mux)
	return Previewer{g}
}

func newGallery(options Options) *gallery {
	perMinute := options.Config.Transport.PreviewsPerMinute
	rate := ratelimit.Rate{Name: "Transport.PreviewsPerMinute", Count: perMinute, Per: time.Minute, Burst: perMinute}
	return &gallery{
		Options:  options,
		studio:   newStudio(max(1, runtime.GOMAXPROCS(0)/2)), // the rest are the world's
		pictures: newCache[pictureKey](maxPictureCacheBytes, func(png []byte) int { return cap(png) }),
		reviews:  newCache[design.Digest](maxReviewCacheBytes, reviewBytes),
		visuals:  newCache[visualKey](maxVisualCacheBytes, reply.Encoded.Bytes),
		exports:  newCache[design.Digest](maxExportCacheBytes, func(e export) int { return cap(e.file) }),
		previews: ratelimit.New[ratelimit.Address](rate),
		tidyings: ratelimit.New[ratelimit.Address](rate),
	}
}

func (g *gallery) mount(mux *http.ServeMux) {
	mux.HandleFunc("GET /designs", g.list)
	mux.HandleFunc("GET /designs/{id}", g.pageOrExport)
	mux.HandleFunc("GET /designs/{id}/visual.json", g.withDesign(g.visual))
	mux.HandleFunc("GET /designs/{id}/{picture}", g.withDesign(g.picture))
	mux.HandleFunc("POST /designs/preview", g.preview)
	mux.HandleFunc("POST /designs/tidy-svg", g.tidySVG)
	mux.HandleFunc("POST /designs/expand", g.expander())
}

func (g *gallery) withDesign(handle func(http.ResponseWriter, *http.Request, *design.Design)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var id components.BlueprintID
		if err := id.UnmarshalText([]byte(r.PathValue("id"))); err != nil {
			reply.Refuse(w, http.StatusNotFound, "There is no such design: "+err.Error()+".")
		} else if d, exists := g.Designs.Get(id); !exists {
			reply.Refuse(w, http.StatusNotFound, "There is no design with the id "+id.String()+".")
		} else {
			handle(w, r, d)
		}
	}
}

// asksFor reports whether a request's Accept header names a type, and notes that the answer depends on it.
func asksFor(w http.ResponseWriter, r *http.Request, mediaType string) bool {
	w.Header().Set("Vary", "Accept")
	return strings.Contains(strings.ToLower(strings.Join(r.Header.Values("Accept"), ",")), mediaType)
}
