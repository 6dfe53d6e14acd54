package main

import (
	"os"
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
	if c.JSON {
		return printJSON(loaded)
	}
	return loaded.WriteTOML(os.Stdout)
}
