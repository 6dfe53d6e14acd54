# The race detector needs cgo; the binary does not.
GO_BUILD := CGO_ENABLED=0 go
BENCH := $(GO_BUILD) test ./bench -run '^$$' -timeout 30m

.PHONY: build install run test race fuzz lint generate bench bench-guard client test-client test-client-long test-firefox lint-client bench-client test-mcp test-model demo

BUNDLE := web/static/bundle/main.js
PACKAGES := web/node_modules/.package-lock.json
# The official TypeScript client, which tests /mcp.
MCP := internal/transport/mcp/testdata/client
MCP_PACKAGES := $(MCP)/node_modules/.package-lock.json

build: client
	$(GO_BUILD) build -o bin/ ./cmd/throng

install: client
	$(GO_BUILD) install ./cmd/throng

# The server is whole without its browser client, which alone needs Node.js.
ifeq ($(shell command -v npm),)
client test-client test-client-long test-firefox lint-client bench-client test-mcp:
	@echo '!!! SKIPPED: $@. npm was not found, and this needs Node.js 20 or later.' >&2
	@test -z "$$CI"
else
client: $(BUNDLE)

test-client: build
	cd web && npm run --silent test

test-client-long: build
	cd web && npm run --silent test-long

# Firefox has WebGL only where there is a display, so without one it is given Xvfb's.
test-firefox: build
	cd web && $(if $(DISPLAY),,$(if $(shell command -v xvfb-run),xvfb-run -a)) npm run --silent test-firefox

test-mcp: build $(MCP_PACKAGES)
	cd $(MCP) && THRONG=$(CURDIR)/bin/throng npm run --silent test

lint-client: $(PACKAGES) $(MCP_PACKAGES)
	cd web && npm run --silent lint
	cd $(MCP) && $(CURDIR)/web/node_modules/.bin/biome ci --error-on-warnings --config-path $(CURDIR)/web *.ts package.json tsconfig.json && npm run --silent lint

bench-client: build
	cd web && npm run --silent bench
endif

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --ignore-scripts --engine-strict

$(BUNDLE): $(PACKAGES) web/package.json $(shell find web/src)
	rm -rf $(@D)
	cd web && npm run --silent build

# make run ARGS='--set World.Terrain=Flat'
run: build
	exec bin/throng serve $(ARGS)

# A town of 10,000 commuters, kept in ./demo.
demo: build
	test -d demo || bin/throng populate --data demo --walkers 10000 --buildings 1200 --side 360 --destinations 16 --set World.Seed=7 --set World.Name=Demo
	exec bin/throng serve --data demo --set World.Name=Demo $(ARGS)

test:
	@command -v lua5.1 >/dev/null || echo 'SKIPPED: lua5.1 was not found, so the sandbox is not compared with it.' >&2
	$(GO_BUILD) test ./...
	set -e; for example in examples/*; do $(GO_BUILD) -C $$example test ./...; done
	$(MAKE) test-client test-mcp

# A player talks to an agent that thinks with a real model, on llama.cpp's server. That comes from conda-forge unless it
# is on the PATH. The model is downloaded and converted, which needs Python 3.10, unless GGUF names a file.
LLAMA := $(or $(shell command -v llama-server),bin/model/llama/bin/llama-server)
MODEL := SmolLM2-135M-Instruct
GGUF := bin/model/$(MODEL).gguf
test-model: $(LLAMA) $(GGUF)
	$(GO_BUILD) test ./internal/server -count 1 -v -timeout 40m -run RealModel -llama $(abspath $(LLAMA)) -gguf $(abspath $(GGUF))

bin/model/llama/bin/llama-server:
	@command -v micromamba >/dev/null || { echo 'Install llama.cpp, or micromamba to fetch it with.' >&2; exit 1; }
	micromamba create -y -q -p $(CURDIR)/bin/model/llama -c conda-forge llama.cpp

bin/model/%.gguf:
	python3 -m venv bin/model/python
	bin/model/python/bin/pip install -q -r tools/model/requirements.txt
	bin/model/python/bin/python tools/model/to_gguf.py HuggingFaceTB/$* $@.part
	mv $@.part $@

# The race detector makes the tests several times as long, so it has a target of its own, which CI also runs.
race:
	go test -race -timeout 30m ./...

# Every fuzz target in turn, on one worker: make fuzz FUZZTIME=1m
FUZZTIME := 10s
fuzz:
	set -e; for package in $$(go list ./...); do \
		listed=$$(go test -list '^Fuzz' $$package); \
		for target in $$(echo "$$listed" | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			go test $$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s -parallel 1; \
		done; \
	done

lint: lint-client
	go tool -modfile=tools/go.mod golangci-lint run ./...
	set -e; lint=$$(go tool -modfile=tools/go.mod -n golangci-lint); for example in examples/*; do (cd $$example && $$lint run); done

generate: $(PACKAGES)
	go generate ./...
	go test ./internal/transport/schema -update
	cd web && npm run --silent tools && UPDATE=1 node --test out/test/looks.test.js

# Each scenario has a process of its own, so that none inherits another's heap.
bench:
	$(BENCH) -bench ECS
	set -e; for scenario in $$(go test ./bench -list Benchmark | grep '^Benchmark' | grep -v ECS); do $(BENCH) -bench "^$$scenario$$" -benchtime 1x; done

# Every scenario that has a count or a size, but for the largest crowds and plazas.
GUARD := $(BENCH) -benchtime 1x -guard
bench-guard:
	$(GUARD) -bench 'Iteration|Crowd|Watch' -ticks 200
	$(GUARD) -bench 'Throng/^x10$$' -ticks 40
	$(GUARD) -bench Commute -ticks 200 -trips 0
	$(GUARD) -bench 'Gate/(one-way|moved)' -ticks 40
	$(GUARD) -bench 'Plaza/^1000$$' -json-feed=false -ticks 600
	$(GUARD) -bench 'Plaza/^(100|1000-close|1000-hostile)$$' -json-feed=false -ticks 200
	$(GUARD) -bench 'SlowLinks|Town' -ticks 400
	$(GUARD) -bench 'Build|Machines|Agents|Cold|Backup|Journey' -ticks 200
	$(GUARD) -bench 'Models/64' -ticks 100
	$(GUARD) -bench Siege -ticks 150 -siege 1
	$(GUARD) -bench Siege -ticks 150 -siege 10

# An archive for each platform in ./dist, with the client inside.
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
VERSION = $(shell git describe --tags --always --dirty)
.PHONY: dist test-install soak
dist: $(BUNDLE)
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		name=throng-$(VERSION)-$$platform; \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(GO_BUILD) build -trimpath -ldflags=-s -o dist/$$name/ ./cmd/throng; \
		cp README.md LICENSE dist/$$name/; \
		case $$platform in linux-*) cp deploy/throng.service dist/$$name/;; esac; \
		tar -C dist -czf dist/$$name.tar.gz $$name; \
		rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 *.tar.gz > SHA256SUMS

test-install:
	tools/test-install

# Every test under the race detector, the simulation over many seeds, linked realms in chaos, slow links for five
# minutes and the mixed town for twenty. A store that has been made to fail keeps its memory, so the seeds are run fifty to a process.
SEEDS := 1000
soak: race
	set -e; for first in $$(seq 1 50 $(SEEDS)); do go test ./internal/sim -count 1 -run Simulation -first $$first -seeds 50; done
	go test ./internal/cluster -count 1 -run Chaos -soak 5m -timeout 30m
	$(BENCH) -bench SlowLinks -benchtime 1x -guard -ticks 6100
	$(BENCH) -bench Town -benchtime 1x -guard -ticks 24000
