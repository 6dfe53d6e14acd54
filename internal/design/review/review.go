// Package review finds what is probably a mistake in a valid design, and says how to mend it. It is advice, and
// refuses nothing. It looks at a design's own parts on level ground: what it includes has a review of its own.
package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// Finding is one thing that the review noticed, as the socket spells it.
type Finding struct {
	Code     string
	Severity components.DesignSeverity
	Parts    []string // ids, with the one to change first
	Message  string   // what is wrong, and how to mend it
}

// CamelFinding is a Finding as every other door spells it.
type CamelFinding struct {
	Code     string                    `json:"code"`
	Severity components.DesignSeverity `json:"severity"`
	Parts    []string                  `json:"parts"`
	Message  string                    `json:"message"`
}

// Camel respells findings.
func Camel(findings []Finding) []CamelFinding {
	respelt := make([]CamelFinding, len(findings))
	for i, f := range findings {
		respelt[i] = CamelFinding(f)
	}
	return respelt
}

type kind struct {
	code     string
	severity components.DesignSeverity
}

var (
	vanishing   = kind{"vanishing", components.SeverityWarning}
	enormous    = kind{"enormous", components.SeverityNote}
	crack       = kind{"crack", components.SeverityWarning}
	buried      = kind{"buried", components.SeverityWarning}
	detached    = kind{"detached", components.SeverityFault}
	protrudes   = kind{"protrudes", components.SeverityNote}
	headroom    = kind{"headroom", components.SeverityWarning}
	hovers      = kind{"hovers", components.SeverityWarning}
	limbMissing = kind{"limb_missing", components.SeverityNote}
	// unfinished is about the review, and not the design.
	unfinished = kind{"unfinished", components.SeverityNote}
)

const (
	// touchMeters is the widest gap that still looks like a joint.
	touchMeters = 0.05
	// slack keeps a figure that is exactly on a threshold there, after turning and adding. It is far under a millimetre.
	slack = 1e-5
	// maxPerKind bounds the findings that share a code.
	maxPerKind = 64
	// maxSteps bounds the work of one review. A step is about one comparison of two boxes or two faces.
	maxSteps = 16 << 20
)

// inspection is one review under way.
type inspection struct {
	design   *design.Design
	parts    []part
	surfaces []*surface
	findings []Finding
	counts   map[kind]int
	steps    int
}

// Report is all that a review has to say.
type Report struct {
	Findings []Finding // the gravest first
	Floors   Floors
}

// Of returns the findings of [Whole].
func Of(d *design.Design) []Finding { return Whole(d).Findings }

// Whole reviews a design that has been admitted. Any goroutine may call it.
func Whole(d *design.Design) Report {
	in := &inspection{design: d, parts: partsOf(d.Model()), counts: map[kind]int{}}
	in.surfaces = in.findSurfaces()
	floors := in.walkFloors()
	for _, check := range [...]func(){in.sizes, in.hovering, in.limbs, in.detachment, in.burials, in.cracks,
		in.protrusions, in.headroom} {
		check()
	}
	for k, count := range in.counts {
		if count > maxPerKind {
			first := slices.IndexFunc(in.findings, func(f Finding) bool { return f.Code == k.code })
			in.findings[first].Message += fmt.Sprintf(" There are %d findings of this kind, and %d are listed.", count,
				maxPerKind)
		}
	}
	if !in.spend(0) {
		in.report(unfinished, nil, "So many parts crowd one another that the review stopped early. Spread them out, or "+
			"shorten their paths, to hear the rest.")
	}
	slices.SortStableFunc(in.findings, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	return Report{in.findings, floors}
}

// spend counts work, and reports whether there may be more. A check that is cut short reports only what it has proved.
func (in *inspection) spend(steps int) bool {
	in.steps += steps
	return in.steps <= maxSteps
}

func (in *inspection) report(k kind, parts []*part, format string, figures ...any) {
	if in.counts[k]++; in.counts[k] > maxPerKind {
		return
	}
	ids := make([]string, len(parts))
	for i, p := range parts {
		ids[i] = p.Part.ID
	}
	in.findings = append(in.findings, Finding{k.code, k.severity, ids, fmt.Sprintf(format, figures...)})
}

// named lists a few parts in a sentence.
func named(parts []*part) string { return listed(parts, (*part).String) }

func listed[T any](parts []T, name func(T) string) string {
	const most = 4
	var names []string
	for _, p := range parts[:min(len(parts), most)] {
		names = append(names, name(p))
	}
	if len(parts) > most {
		names = append(names, fmt.Sprintf("%d more", len(parts)-most))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}
