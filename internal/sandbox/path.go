package sandbox

import (
	"fmt"
	"strings"

	"github.com/throng/throng/components"
)

// MaxPathSegments is how many names a path may hold.
const MaxPathSegments = 16

const pathCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."

// Path names a file or a folder on a virtual machine, and has nothing to do with the host.
type Path string

// Root is the folder that holds every other.
const Root Path = "/"

// ParsePath checks a path. Nothing is tidied away, so each file has exactly one spelling.
func ParsePath(text string) (Path, error) {
	refuse := func(why string, figures ...any) (Path, error) {
		return "", fmt.Errorf("%s is not a path: %s", components.Quote(text), fmt.Sprintf(why, figures...))
	}
	rest, rooted := strings.CutPrefix(text, "/")
	switch {
	case !rooted:
		return refuse("it must start with /")
	case strings.Trim(rest, pathCharacters+"/") != "":
		return refuse("its names may hold only ASCII letters, digits, _, - and .")
	case len(text) > components.MaxPathLength:
		return refuse("its %d characters are over MaxPathLength (%d)", len(text), components.MaxPathLength)
	case rest == "":
		return Root, nil
	}
	segments := strings.Split(rest, "/")
	if len(segments) > MaxPathSegments {
		return refuse("its %d segments are over MaxPathSegments (%d)", len(segments), MaxPathSegments)
	}
	for _, segment := range segments {
		if segment == "" || segment == "." || segment == ".." {
			return refuse("no segment may be empty, . or ..")
		}
	}
	return Path(text), nil
}
