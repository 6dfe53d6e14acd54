package throng_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualQuotesTheExampleAsItIs(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		check(err)
		return string(text)
	}
	walkthrough, _, _ := strings.Cut(read("docs/extending.md"), "## Embedding")
	source := read("examples/fire/main.go") + read("examples/fire/fire.go")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(walkthrough, -1)
	if len(blocks) < 5 {
		t.Fatalf("only %d blocks were found", len(blocks))
	}
	for _, block := range blocks {
		if !strings.Contains(source, block[1]) {
			t.Errorf("the example does not have:\n%s", block[1])
		}
	}
}
