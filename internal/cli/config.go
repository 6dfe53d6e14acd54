package cli

import (
	"errors"
	"log/slog"
	"os"

	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

type configCommand struct {
	settings
	reporting
}

func (c *configCommand) Run(data dataDir) error {
	loaded, err := c.load(data)
	if err != nil {
		return err
	}
	if err := world.Adopt(string(data), &loaded); errors.Is(err, storage.ErrLocked) {
		slog.Warn("the world is running, so the settings that were fixed when it was made are not shown; GET /world has them")
	} else if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(loaded.WithoutSecrets())
	}
	return loaded.WriteTOML(os.Stdout)
}
