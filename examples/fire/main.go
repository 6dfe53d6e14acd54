// Command fire is Throng's whole command line, for a world in which things burn.
package main

import "github.com/throng/throng"

func main() { throng.Main(Plugin) }
