package sandbox

import (
	"crypto/sha256"
	"sync"

	"github.com/throng/throng/internal/sandbox/emit"
	"github.com/throng/throng/internal/sandbox/vm"
)

const (
	// MaxSyntaxDepth is how deeply statements and expressions may nest.
	MaxSyntaxDepth = emit.MaxSyntaxDepth
	// MaxFunctionConstants is how many different names, numbers and strings one function may mention.
	MaxFunctionConstants = emit.MaxFunctionConstants

	// generationBytes is half of what the cache of programs may hold.
	generationBytes = 16 << 20
)

// Program is a compiled file. It never changes, and any number of states may run it at once.
type Program struct{ chunk *vm.Chunk }

// Path is the name that the program's errors give.
func (p *Program) Path() string { return p.chunk.Path }

// Compile turns Lua 5.1 source into a program, and runs none of it. The caller bounds the size of the source.
// An error starts with the path and the line, as Lua's own do. The same path and source give the same program for
// as long as it is cached.
func Compile(path, source string) (*Program, error) {
	key := keyOf(path, source)
	if program := programs.share(key, nil); program != nil {
		return program, nil
	}
	chunk, err := emit.Chunk(path, source)
	if err != nil {
		return nil, err
	}
	return programs.share(key, &Program{chunk}), nil
}

// Cached gives what Compile would, if that needs no compiling, and otherwise nil. It only hashes the source.
func Cached(path, source string) *Program { return programs.share(keyOf(path, source), nil) }

type programKey struct{ path, source [sha256.Size]byte }

func keyOf(path, source string) programKey {
	return programKey{sha256.Sum256([]byte(path)), sha256.Sum256([]byte(source))}
}

// cache keeps two generations. When the young one is full the old one is dropped, but for what was used meanwhile.
type cache struct {
	mutex      sync.Mutex
	young, old map[programKey]*Program
	youngBytes int
}

var programs cache

// share gives the program cached under a key, or else caches the one offered, which may be nil.
func (c *cache) share(key programKey, offered *Program) *Program {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if program := c.young[key]; program != nil {
		return program
	}
	if program := c.old[key]; program != nil {
		offered = program
	}
	if offered == nil {
		return nil
	}
	if c.young == nil || c.youngBytes+offered.chunk.Bytes > generationBytes {
		c.young, c.old, c.youngBytes = map[programKey]*Program{}, c.young, 0
	}
	c.young[key] = offered
	c.youngBytes += offered.chunk.Bytes
	return offered
}
