version: "2"
run:
  tests: true
  build-tags: [slow]
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    misspell:
      # Docs and messages use British spelling; libraries use American.
      ignore-rules: [colour]
    depguard:
      rules:
        program:
          list-mode: lax
          files: ["!$test"]
          deny:
            - {pkg: github.com/spellcurve/spellcurve/rules/property, desc: only tests import it}
        rules:
          list-mode: lax
          files: ["**/rules/**", "!$test"]
          allow: [github.com/spellcurve/spellcurve/rules]
          deny:
            - {pkg: github.com/spellcurve/spellcurve, desc: rules import nothing else of ours}
            - {pkg: os, desc: rules do no I/O}
            - {pkg: math/rand, desc: rules take their dice from a Roller}
        sim:
          list-mode: lax
          files: ["**/sim/**", "!$test"]
          allow: [github.com/spellcurve/spellcurve/sim, github.com/spellcurve/spellcurve/rules$, github.com/spellcurve/spellcurve/rules/dice, github.com/spellcurve/spellcurve/rules/fault,
            github.com/spellcurve/spellcurve/rules/solve, github.com/spellcurve/spellcurve/rules/best, github.com/spellcurve/spellcurve/rules/learn]
          deny:
            - {pkg: github.com/spellcurve/spellcurve, desc: sim imports only the rules core and knows no system}
        result:
          list-mode: lax
          files: ["**/sim/result/**"]
          allow: [github.com/spellcurve/spellcurve/rules$]
          deny:
            - {pkg: github.com/spellcurve/spellcurve, desc: result takes only descriptions from the rules core}
        scenarios:
          list-mode: lax
          files: ["**/scenarios/**", "!$test"]
          allow: [github.com/spellcurve/spellcurve/scenarios, github.com/spellcurve/spellcurve/sim, github.com/spellcurve/spellcurve/rules]
          deny:
            - {pkg: github.com/spellcurve/spellcurve, desc: scenarios import only rules and sim}
        reports:
          list-mode: lax
          files: ["**/reports/**"]
          allow: [github.com/spellcurve/spellcurve/reports, github.com/spellcurve/spellcurve/sim/result, github.com/spellcurve/spellcurve/rules/seq,
            github.com/spellcurve/spellcurve/rules/property]
          deny:
            - {pkg: github.com/spellcurve/spellcurve, desc: reports read finished results and run nothing}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
