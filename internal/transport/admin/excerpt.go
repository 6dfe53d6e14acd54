package admin

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/world"
)

// excerpt gives only the rows of a scene. Its meshes are made by the caller, where they take none of the world's
// memory.
func (s Sources) excerpt(w http.ResponseWriter, r *http.Request) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Time{})
	const maxSiteBytes = 1 << 10
	var site world.Site
	if err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxSiteBytes), &site); err != nil {
		reply.Refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	excerpt, err := world.ReadExcerpt(r.Context(), s.Store, site)
	if err != nil {
		reply.Refuse(w, http.StatusUnprocessableEntity, err.Error())
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(codec.Append(nil, excerpt)) // the caller has gone
}

// Excerpt has the server read what is on a site.
func (c Contact) Excerpt(ctx context.Context, site world.Site) (*world.Excerpt, error) {
	excerpt := new(world.Excerpt)
	return excerpt, c.call(ctx, "/excerpt", codec.Append(nil, site), func(answer io.Reader) error {
		text, err := io.ReadAll(answer)
		if err != nil {
			return err
		}
		return codec.Decode(text, excerpt)
	})
}
