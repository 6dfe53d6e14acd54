// Command throng serves a world, and holds the tools that go with one.
package main

import "github.com/throng/throng"

func main() { throng.Main() }
