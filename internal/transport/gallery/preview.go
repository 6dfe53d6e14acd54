package gallery

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/design/review"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/reply"
)

// order is what a caller wants drawn.
type order struct {
	views    []render.View
	size     render.Size
	options  render.Options
	bare     bool // the answer is the one picture
	spelling design.Spelling
}

type previewAnswer struct {
	Findings       []review.CamelFinding  `json:"findings"`
	Floors         []review.CamelFloor    `json:"floors,omitempty"`
	Views          map[render.View]string `json:"views"` // data: URIs
	DrawnViews     []render.View          `json:"drawnViews"`
	AvailableViews []render.View          `json:"availableViews"`
	Design         *design.Design         `json:"design,omitzero"` // as the socket spells it, where no picture is wanted
}

func (g *gallery) preview(w http.ResponseWriter, r *http.Request) {
	if !g.SignedIn(w, r) || !within(w, r, g.previews) {
		return
	}
	wanted, err := readOrder(w, r)
	if err != nil {
		reply.Refuse(w, http.StatusBadRequest, err.Error()+".")
		return
	}
	g.surcharge(ratelimit.AddressOf(r.RemoteAddr), len(wanted.views)*int(wanted.size*wanted.size))
	d, ok := g.admit(w, r, wanted.spelling)
	if !ok {
		return
	}
	pieces := g.Designs.PiecesOf(d)
	answer := previewAnswer{Views: map[render.View]string{}, DrawnViews: wanted.views, AvailableViews: render.Views()}
	if len(wanted.views) == 0 {
		answer.Design = d
	}
	for _, view := range wanted.views {
		var png []byte
		if !g.studio.work(w, r, func() { png = wanted.options.PNG(pieces, view, wanted.size) }) {
			return
		}
		if wanted.bare {
			writePNG(w, png)
			return
		}
		answer.Views[view] = "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)
	}
	var report review.Report
	if g.studio.work(w, r, func() { report = review.Whole(d) }) {
		answer.Findings, answer.Floors = review.Camel(report.Findings), report.Floors.Camel()
		reply.JSON(w, http.StatusOK, answer)
	}
}

func readOrder(w http.ResponseWriter, r *http.Request) (wanted order, err error) {
	query := r.URL.Query()
	wanted.bare = asksFor(w, r, "image/png") || query.Get("view") != ""
	if wanted.size, err = sizeIn(query); err != nil {
		return wanted, err
	}
	if wanted.options, err = optionsIn(query); err != nil {
		return wanted, err
	}
	switch spelling := cmp.Or(query.Get("spelling"), "mcp"); strings.ToLower(spelling) {
	case "mcp":
		wanted.spelling = design.MCP
	case "socket":
		wanted.spelling = design.Socket
	default:
		return wanted, errors.New(components.Quote(spelling) + " is not a spelling: give mcp or socket")
	}
	names := cmp.Or(query.Get("view"), query.Get("views"), string(render.Isometric))
	if strings.EqualFold(names, "all") {
		wanted.views = render.Views()
	} else if !strings.EqualFold(names, "none") {
		for name := range strings.SplitSeq(names, ",") {
			var view render.View
			if err := view.UnmarshalText([]byte(name)); err != nil {
				return wanted, err
			}
			if !slices.Contains(wanted.views, view) {
				wanted.views = append(wanted.views, view)
			}
		}
	}
	if wanted.bare && len(wanted.views) != 1 {
		return wanted, errors.New("A PNG holds one view: name one, or ask for JSON with views=")
	}
	return wanted, nil
}

func optionsIn(query url.Values) (o render.Options, err error) {
	for _, option := range []struct {
		name  string
		value **float64
	}{
		{"bearingDegrees", &o.BearingDegrees}, {"pitchDegrees", &o.PitchDegrees},
		{"cutAboveHeight", &o.CutAboveHeight}, {"cutNearFraction", &o.CutNearFraction},
	} {
		if text := query.Get(option.name); text != "" {
			number, err := strconv.ParseFloat(text, 64)
			if err != nil {
				return o, fmt.Errorf("%s must be a number, not %s", option.name, components.Quote(text))
			}
			*option.value = &number
		}
	}
	return o, o.Check()
}

// admit reads the design in a request's body. It has written the refusal if it returns false.
func (g *gallery) admit(w http.ResponseWriter, r *http.Request, spelling design.Spelling) (*design.Design, bool) {
	raw, ok := readBody(w, r, g.Config.Mcp.MaxBodyBytes, design.TooLarge(g.Config.Mcp.MaxBodyBytes))
	if !ok {
		return nil, false
	}
	var draft *design.Draft
	var problems design.Problems
	if !g.studio.work(w, r, func() {
		draft, problems = design.Admit(raw, spelling, design.LimitsOf(g.Config), g.Designs)
	}) {
		return nil, false
	}
	if problems != nil {
		reply.Refuse(w, http.StatusBadRequest, problems.Error())
		return nil, false
	}
	return draft.Design(), true
}

// within spends one of an address's requests. It has written the refusal if it returns false.
func within(w http.ResponseWriter, r *http.Request, ration *ratelimit.Buckets[ratelimit.Address]) bool {
	over, refused := errors.AsType[*ratelimit.Exceeded](ration.Take(ratelimit.AddressOf(r.RemoteAddr), time.Now()))
	if refused {
		reply.TooMany(w, over.Wait, over.Error())
	}
	return !refused
}

// readBody has written the refusal if it returns false.
func readBody(w http.ResponseWriter, r *http.Request, maxBytes int, tooLarge error) ([]byte, bool) {
	raw, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(maxBytes)))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		reply.Refuse(w, http.StatusRequestEntityTooLarge, tooLarge.Error())
		return nil, false
	} else if err != nil {
		reply.Refuse(w, http.StatusBadRequest, "The body could not be read to its end.")
		return nil, false
	}
	return raw, true
}
