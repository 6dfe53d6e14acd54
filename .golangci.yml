version: "2"

run:
  allow-parallel-runners: true

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, intrange, lll, nolintlint, revive, unconvert, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Lines fit 120 columns, but a struct tag or a raw string cannot be broken.
      - linters: [lll]
        source: '`'
  settings:
    staticcheck:
      # Refusals are whole sentences that users read, and settings are spelt as operators type them.
      checks: [all, -ST1003, -ST1005, -QF1008]
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
    # Imports only point down the list in docs/architecture.md. Each rule names all of Throng that a layer may use.
    depguard:
      rules:
        ecs:
          list-mode: lax
          files: ['${config-path}/ecs/**']
          deny: [{pkg: github.com/throng/throng/}]
          allow:
            - github.com/throng/throng/ecs
            - github.com/throng/throng/internal/parallel
            - github.com/throng/throng/internal/prefetch
        plumbing:
          files: ['${config-path}/internal/intern/**', '${config-path}/internal/memory/**', '${config-path}/internal/parallel/**', '${config-path}/internal/prefetch/**']
          deny: [{pkg: github.com/throng/throng/}]
        components:
          list-mode: lax
          files: ['${config-path}/components/**']
          deny: [{pkg: github.com/throng/throng/}]
          allow:
            - github.com/throng/throng/ecs
            - github.com/throng/throng/components
        codec:
          list-mode: lax
          files: ['${config-path}/codec/**']
          deny: [{pkg: github.com/throng/throng/}]
          allow:
            - github.com/throng/throng/ecs
            - github.com/throng/throng/components
            - github.com/throng/throng/codec
        ground:
          list-mode: lax
          files: ['${config-path}/internal/terrain/**', '${config-path}/internal/geom/**']
          deny: [{pkg: github.com/throng/throng/}]
          allow:
            - github.com/throng/throng/ecs
            - github.com/throng/throng/components
            - github.com/throng/throng/codec
            - github.com/throng/throng/internal/terrain
            - github.com/throng/throng/internal/geom
            - github.com/throng/throng/internal/prefetch
        systems:
          list-mode: lax
          files: ['${config-path}/systems/**', '${config-path}/internal/walk/**']
          deny: [{pkg: github.com/throng/throng/}]
          allow:
            - github.com/throng/throng/internal/intern
            - github.com/throng/throng/internal/parallel
            - github.com/throng/throng/internal/prefetch
            - github.com/throng/throng/internal/walk
            - github.com/throng/throng/ecs
            - github.com/throng/throng/components
            - github.com/throng/throng/codec
            - github.com/throng/throng/internal/terrain
            - github.com/throng/throng/internal/geom
            - github.com/throng/throng/internal/schedule
            - github.com/throng/throng/engine
            - github.com/throng/throng/systems
        crowds:
          list-mode: lax
          files: ['${config-path}/internal/nav/**', '${config-path}/internal/crowd/**', '!$test']
          deny: [{pkg: github.com/throng/throng/}]
          allow:
            - github.com/throng/throng/ecs
            - github.com/throng/throng/components
            - github.com/throng/throng/internal/geom
            - github.com/throng/throng/internal/nav
            - github.com/throng/throng/internal/parallel
            - github.com/throng/throng/internal/prefetch
            - github.com/throng/throng/internal/schedule
            - github.com/throng/throng/internal/walk
        engine:
          list-mode: lax
          files: ['${config-path}/engine/**']
          deny: [{pkg: github.com/throng/throng/}]
          allow:
            - github.com/throng/throng/ecs
            - github.com/throng/throng/components
            - github.com/throng/throng/codec
        storage:
          list-mode: lax
          files: ['${config-path}/storage/**']
          deny: [{pkg: github.com/throng/throng/}]
          allow:
            - github.com/throng/throng/storage
        parts:
          list-mode: lax
          files: ['${config-path}/internal/access/**', '${config-path}/internal/account/**', '${config-path}/internal/atlas/**', '${config-path}/internal/chat/**', '${config-path}/internal/config/**', '${config-path}/internal/design/**', '${config-path}/internal/disk/**', '${config-path}/internal/earthwork/**', '${config-path}/internal/goods/**', '${config-path}/internal/history/**', '${config-path}/internal/model/**', '${config-path}/internal/ratelimit/**', '${config-path}/internal/sandbox/**', '${config-path}/internal/schedule/**', '${config-path}/internal/route/**', '${config-path}/internal/wild/**', '!$test']
          deny: [{pkg: github.com/throng/throng/}]
          allow:
            - github.com/throng/throng/ecs
            - github.com/throng/throng/components
            - github.com/throng/throng/codec
            - github.com/throng/throng/internal/terrain
            - github.com/throng/throng/internal/geom
            - github.com/throng/throng/internal/access
            - github.com/throng/throng/internal/account
            - github.com/throng/throng/internal/atlas
            - github.com/throng/throng/internal/chat
            - github.com/throng/throng/internal/config
            - github.com/throng/throng/internal/design
            - github.com/throng/throng/internal/disk
            - github.com/throng/throng/internal/goods
            - github.com/throng/throng/internal/history
            - github.com/throng/throng/internal/ratelimit
            - github.com/throng/throng/internal/sandbox
            - github.com/throng/throng/internal/schedule
            - github.com/throng/throng/internal/wild
            - github.com/throng/throng/storage
        portable:
          list-mode: lax
          files: ['${config-path}/internal/portable/**', '!${config-path}/internal/portable/realm/**', '!$test']
          deny: [{pkg: github.com/throng/throng/}]
          allow:
            - github.com/throng/throng/components
            - github.com/throng/throng/codec
            - github.com/throng/throng/internal/draft
            - github.com/throng/throng/internal/goods
            - github.com/throng/throng/internal/sandbox
            - github.com/throng/throng/internal/portable$
            - github.com/throng/throng/internal/portable/mapping
            - github.com/throng/throng/storage
        realm:
          files: ['${config-path}/internal/portable/realm/**', '!$test']
          deny:
            - pkg: github.com/throng/throng/internal/feed
            - pkg: github.com/throng/throng/internal/loop
            - pkg: github.com/throng/throng/internal/transport
            - pkg: github.com/throng/throng/internal/server
        wire:
          files: ['${config-path}/internal/wire/**', '!$test']
          deny:
            - pkg: github.com/throng/throng/internal/world
            - pkg: github.com/throng/throng/internal/action
            - pkg: github.com/throng/throng/internal/feed
            - pkg: github.com/throng/throng/internal/scripting
            - pkg: github.com/throng/throng/internal/agent
            - pkg: github.com/throng/throng/internal/loop
            - pkg: github.com/throng/throng/internal/transport
            - pkg: github.com/throng/throng/internal/server
        world:
          files: ['${config-path}/internal/world/**', '!$test']
          deny:
            - pkg: github.com/throng/throng/internal/action
            - pkg: github.com/throng/throng/internal/feed
            - pkg: github.com/throng/throng/internal/scripting
            - pkg: github.com/throng/throng/internal/agent
            - pkg: github.com/throng/throng/internal/loop
            - pkg: github.com/throng/throng/internal/transport
            - pkg: github.com/throng/throng/internal/server
        action:
          files: ['${config-path}/internal/action/**', '!$test']
          deny:
            - pkg: github.com/throng/throng/internal/feed
            - pkg: github.com/throng/throng/internal/scripting
            - pkg: github.com/throng/throng/internal/agent
            - pkg: github.com/throng/throng/internal/loop
            - pkg: github.com/throng/throng/internal/transport
            - pkg: github.com/throng/throng/internal/server
        feed:
          files: ['${config-path}/internal/feed/**', '${config-path}/internal/scene/**', '${config-path}/internal/scripting/**', '${config-path}/internal/agent/**', '!$test']
          deny:
            - pkg: github.com/throng/throng/internal/loop
            - pkg: github.com/throng/throng/internal/transport
            - pkg: github.com/throng/throng/internal/server
        loop:
          files: ['${config-path}/internal/loop/**', '!$test']
          deny:
            - pkg: github.com/throng/throng/internal/transport
            - pkg: github.com/throng/throng/internal/server
        cluster:
          files: ['${config-path}/internal/cluster/**', '!$test']
          deny:
            - pkg: github.com/throng/throng/internal/transport
            - pkg: github.com/throng/throng/internal/server
        nats:
          files: ['$all', '!$test', '!${config-path}/internal/cluster/**', '!${config-path}/internal/testworld/**']
          deny:
            - pkg: github.com/nats-io/
        openai:
          files: ['$all', '!${config-path}/internal/model/**']
          deny:
            - pkg: github.com/openai/
        transport:
          files: ['${config-path}/internal/transport/**', '!$test']
          deny:
            - pkg: github.com/throng/throng/internal/server
        testworld:
          files: ['$all', '!$test', '!${config-path}/internal/testworld/**']
          deny:
            - pkg: github.com/throng/throng/internal/testworld
