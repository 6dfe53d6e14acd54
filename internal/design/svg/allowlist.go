package svg

import (
	"regexp"
	"strings"

	"github.com/throng/throng/internal/design/svg/markup"
)

const namespace = markup.Namespace

var allowedElements = setOf(`svg g defs title desc rect circle ellipse line polyline polygon path
	linearGradient radialGradient stop pattern`)

var allowedAttributes = setOf(`id viewBox preserveAspectRatio version width height x y x1 y1 x2 y2 cx cy r rx ry
	fx fy fr d points transform fill fill-opacity fill-rule opacity stroke stroke-width stroke-opacity stroke-linecap
	stroke-linejoin stroke-miterlimit stroke-dasharray stroke-dashoffset shape-rendering vector-effect offset
	stop-color stop-opacity gradientUnits gradientTransform spreadMethod patternUnits patternContentUnits
	patternTransform`)

// forbidden may appear in no value. A browser reads some values as CSS, where a backslash could spell any of the rest.
var forbidden = []string{"javascript:", "data:", "http://", "https://", "//", "&#", "&", "<", "expression(", `\`}

var localReference = regexp.MustCompile(`(?i)url\(\s*#[a-z0-9_-]+\s*\)`)

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

func (r *reading) checkAttribute(element, name, value string) {
	refuse := func(why string, figures ...any) {
		r.say("="+name+why, "%s carries %s, "+why, append([]any{quote(element), quote(name)}, figures...)...)
	}
	switch {
	case name == "xmlns":
		if value != namespace {
			refuse("which may only be %s", namespace)
		}
		return
	case !allowedAttributes[name]:
		refuse("which is not an allowed attribute")
		return
	case len(value) > MaxAttributeBytes:
		refuse("whose %d bytes are over SvgMaterial.MaxAttributeBytes (%d)", len(value), MaxAttributeBytes)
	}
	if !strings.ContainsAny(value, `:/&<(\`) {
		return
	}
	squeezed := strings.ToLower(strings.Join(strings.Fields(localReference.ReplaceAllString(value, "")), ""))
	if strings.Contains(squeezed, "url(") {
		refuse("which is referencing something outside the drawing: only url(#name) is allowed")
		return
	}
	for _, text := range forbidden {
		if strings.Contains(squeezed, text) {
			refuse("whose value may not contain '%s'", text)
			return
		}
	}
}
