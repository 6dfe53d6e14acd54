package gallery

import (
	"fmt"
	"net/http"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/reply"
)

const (
	maxEntryBytes = 4 << 10
	// expansionsPerPreview is how many more of them an address may ask for: each is a click, and draws nothing.
	expansionsPerPreview = 10
)

type expansion struct {
	Parts     []design.Part
	Materials []design.Material `json:",omitempty"`
}

// expander returns what turns one entry of a design's parts, in the socket's spelling, into plain parts.
func (g *gallery) expander() http.HandlerFunc {
	perMinute := expansionsPerPreview * g.Config.Transport.PreviewsPerMinute
	ration := ratelimit.New[ratelimit.Address](ratelimit.Rate{
		Name: "ExpansionsPerMinute", Count: perMinute, Per: time.Minute, Burst: perMinute,
	})
	return func(w http.ResponseWriter, r *http.Request) {
		if !within(w, r, ration) {
			return
		}
		entry, ok := readBody(w, r, maxEntryBytes, fmt.Errorf("The entry is over MaxEntryBytes (%d).", maxEntryBytes))
		if !ok {
			return
		}
		if !jsontext.Value(entry).IsValid() {
			reply.Refuse(w, http.StatusBadRequest, "The body must be one entry of a design's Parts, as JSON.")
			return
		}
		var draft *design.Draft
		var problems design.Problems
		if !g.studio.work(w, r, func() {
			whole := fmt.Appendf(nil, `{"Name":"Entry","Parts":[%s]}`, entry)
			draft, problems = design.Admit(whole, design.Socket, design.LimitsOf(g.Config), g.Designs)
		}) {
			return
		}
		if problems != nil {
			reply.Refuse(w, http.StatusBadRequest, problems.Error())
			return
		}
		reply.JSON(w, http.StatusOK, expansion{draft.Design().Parts, draft.Design().Materials})
	}
}
