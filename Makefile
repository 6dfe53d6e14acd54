# The race detector needs cgo; the binary does not.
GO_BUILD := CGO_ENABLED=0 go
BENCH := $(GO_BUILD) test ./bench -run '^$$' -timeout 30m

.PHONY: build install run test lint generate bench bench-guard

build:
	$(GO_BUILD) build -o bin/ ./cmd/throng

install:
	$(GO_BUILD) install ./cmd/throng

# make run ARGS='--set World.Terrain=Flat'
run: build
	exec bin/throng serve $(ARGS)

test:
	go test -race -timeout 10m ./...

lint:
	go tool -modfile=tools/go.mod golangci-lint run ./...

generate:
	go generate ./...
	go test ./internal/door/schema -update

bench:
	$(BENCH) -bench ECS
	$(BENCH) -bench . -skip ECS -benchtime 1x

bench-guard:
	$(BENCH) -bench 'Iteration|Crowd|Watch' -benchtime 1x -guard -ticks 200
