package gallery

import (
	_ "embed"
	"fmt"
	"html/template"
	"net/http"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/design/review"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/transport/reply"
)

// designsPerPage is the length of a page of the gallery.
const designsPerPage = 40

//go:embed pages.html
var pagesSource string

var pages = template.Must(template.New("").Parse(pagesSource))

// answer gives one value as a page, or as JSON to a caller who asks for that. The caller pays for making it.
func answer[T any](w http.ResponseWriter, r *http.Request, page, title string, create func() T) {
	done := pace.Of(r.Context()).Work()
	if asksFor(w, r, "application/json") {
		encoded := reply.Encode(create())
		done()
		encoded.Send(w, http.StatusOK)
		return
	}
	var body strings.Builder
	err := pages.ExecuteTemplate(&body, page, create())
	done()
	if err != nil {
		reply.Refuse(w, http.StatusInternalServerError, "The page could not be written: "+err.Error())
		return
	}
	reply.Page(w, title, template.HTML(body.String()))
}

type card struct {
	ID         components.BlueprintID `json:"id"`
	Name       string                 `json:"name"`
	EntityType string                 `json:"entityType"`
	Author     components.OwnerID     `json:"author"`
	AuthorName string                 `json:"authorName"`
	Superseded bool                   `json:"superseded,omitzero"`
}

func (g *gallery) cardOf(d *design.Design) card {
	return card{d.ID, d.Name, d.EntityType, d.Author, g.AuthorName(d.Author), d.Superseded}
}

type listing struct {
	Search  string                 `json:"-"`
	Designs []card                 `json:"designs"`
	Next    components.BlueprintID `json:"next,omitzero"`
}

func (g *gallery) list(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	var after components.BlueprintID
	if err := after.UnmarshalText([]byte(query.Get("after"))); err != nil && query.Get("after") != "" {
		reply.Refuse(w, http.StatusBadRequest, "after must be the id that the page before gave as next: "+err.Error()+".")
		return
	}
	answer(w, r, "list", "Designs", func() listing { return g.listingOf(query.Get("search"), after) })
}

func (g *gallery) listingOf(search string, after components.BlueprintID) listing {
	page := listing{Search: components.CleanLine(search)}
	var found []*design.Design
	found, page.Next = g.Designs.List(page.Search, after, designsPerPage)
	for _, d := range found {
		page.Designs = append(page.Designs, g.cardOf(d))
	}
	return page
}

// triple is a vector as the MCP spelling may give it.
type triple [3]float64

func tripleOf(v components.Vec3) triple { return triple{v.X, v.Y, v.Z} }

func (t triple) String() string { return fmt.Sprintf("%.9g, %.9g, %.9g", t[0], t[1], t[2]) }

type partRow struct {
	ID       string                    `json:"id"`
	Parent   string                    `json:"parent,omitzero"`
	Tag      string                    `json:"tag,omitzero"`
	Shape    components.PrimitiveShape `json:"shape"`
	Material components.AssetMaterial  `json:"material"`
	Swatch   string                    `json:"swatch"` // as a screen shows it, surface and all
	Position triple                    `json:"position"`
	Rotation triple                    `json:"rotation"`
	Scale    triple                    `json:"scale"`
	Solid    bool                      `json:"solid"`
}

type includeRow struct {
	ID       components.BlueprintID `json:"designId"`
	Name     string                 `json:"name"`
	Offset   triple                 `json:"offset"`
	Rotation triple                 `json:"rotation"`
	Tag      string                 `json:"tag,omitzero"`
}

type detail struct {
	card
	Size       triple                 `json:"size"`
	Components []string               `json:"components"`
	Parts      []partRow              `json:"parts"`
	Includes   []includeRow           `json:"includes"`
	Findings   []review.CamelFinding  `json:"findings"`
	Views      map[render.View]string `json:"views"` // where each picture is
	ViewOrder  []render.View          `json:"-"`
	Patterned  bool                   `json:"-"`
}

func (g *gallery) page(w http.ResponseWriter, r *http.Request, d *design.Design) {
	findings, ok := cached(w, r, g.studio, g.reviews, d.Digest(), func() []review.CamelFinding {
		return review.Camel(review.Of(d))
	})
	if ok {
		answer(w, r, "design", d.Name, func() detail { return g.detailOf(d, findings) })
	}
}

func (g *gallery) detailOf(d *design.Design, findings []review.CamelFinding) detail {
	page := detail{
		card: g.cardOf(d), Size: tripleOf(d.Model().Size()), Findings: findings, Views: map[render.View]string{},
		ViewOrder: render.Views(),
	}
	page.Patterned = g.Patterned
	for _, view := range page.ViewOrder {
		page.Views[view] = fmt.Sprintf("/designs/%v/%s.png", d.ID, view)
	}
	for kind := range d.Components.Kinds().Each() {
		page.Components = append(page.Components, kind.String())
	}
	for _, placed := range d.Model().Parts {
		p, c := placed.Part, design.OnScreen(placed.Colour)
		page.Parts = append(page.Parts, partRow{
			p.ID, p.Parent, p.Tag, p.Shape, p.Material, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B),
			tripleOf(p.Position), tripleOf(p.Rotation), tripleOf(p.Scale), p.Solid,
		})
	}
	for _, include := range d.Includes {
		if included, exists := g.Designs.Get(include.BlueprintID); exists {
			page.Includes = append(page.Includes,
				includeRow{included.ID, included.Name, tripleOf(include.Offset), tripleOf(include.Rotation), include.Tag})
		}
	}
	return page
}

func reviewBytes(findings []review.CamelFinding) (bytes int) {
	const findingBytes, partBytes = 64, 48
	for _, f := range findings {
		bytes += findingBytes + len(f.Message) + partBytes*len(f.Parts)
	}
	return bytes
}
