//go:build !amd64 || purego

package grid

import "github.com/throng/throng/ecs"

func scan(found, entities []ecs.Entity, blocks []block, q circle, now int64) int {
	return scanPlainly(found, entities, blocks, q, now)
}
