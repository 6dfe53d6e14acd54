package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

type versionCommand struct{ reporting }

type versions struct {
	Release  string `json:"release"`
	Protocol int    `json:"protocol"`
	Format   int    `json:"format"`
}

func (v versions) String() string {
	return fmt.Sprintf("throng %s\nprotocol %d\nworld format %d", v.Release, v.Protocol, v.Format)
}

func (c *versionCommand) Run() error {
	build, _ := debug.ReadBuildInfo() // every build of a module has it
	return report(c.reporting, versions{build.Main.Version, wire.ProtocolVersion, world.Format.Version})
}
