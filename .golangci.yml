version: "2"

run:
  build-tags: [live]

linters:
  default: standard
  enable:
    - bodyclose
    - containedctx
    - copyloopvar
    - errorlint
    - exhaustive
    - gocritic
    - gocyclo
    - gosec
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Close, and printing
    rules:
      # Tests run programs and read files by variable names, and their randomness is seeded on purpose.
      - path: _test\.go
        linters: [gosec]
        text: "G(204|304|404|702|703)"
      # So does their support.
      - path: internal/e2e/live/
        linters: [gosec]
        text: "G(204|304|702|703|704)"
      # The function given to live.EachRenderer or eachMake is a test, not a helper.
      - path: internal/e2e/
        linters: [thelper]
        source: EachRenderer|eachMake

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
