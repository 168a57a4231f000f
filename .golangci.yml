version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - unconvert
    - depguard
  settings:
    # The floors of docs/architecture.md. A package imports only what stands below it. Tests may reach upward for their fixtures.
    depguard:
      rules:
        training:
          files: ["${config-path}/training/**", "!$test"]
          deny:
            - { pkg: lexshift/cmd, desc: training stands below the commands }
        numerics:
          files: ["${config-path}/training/internal/**", "!$test"]
          deny:
            - { pkg: lexshift/store, desc: only package training itself opens the database }
            - { pkg: lexshift/internal/study, desc: only package training itself opens the database }
        study:
          files: ["${config-path}/internal/study/**", "!$test"]
          deny:
            - { pkg: lexshift/cmd, desc: study stands below the commands }
            - { pkg: lexshift/training, desc: study stands below training }
        evidence:
          files: ["${config-path}/internal/study/{evidence,findings,sample}/**", "!$test"]
          deny:
            - { pkg: lexshift/internal/study/prose, desc: prose stands above evidence }
            - { pkg: lexshift/internal/study/annotate, desc: annotate stands above evidence }
            - { pkg: lexshift/internal/study/evaluation, desc: evaluation stands above evidence }
        findings:
          files: ["${config-path}/internal/study/{findings,sample}/**", "!$test"]
          deny:
            - { pkg: lexshift/internal/study/evidence, desc: what is stored does not depend on how it is shown }
        store:
          files: ["${config-path}/{store,sql,udf}/**", "!$test"]
          deny:
            - { pkg: lexshift/cmd, desc: store calls nothing above it }
            - { pkg: lexshift/training, desc: store calls nothing above it }
            - { pkg: lexshift/internal/study, desc: store calls nothing above it }
            - { pkg: lexshift/internal/analysis/uses, desc: sampling belongs to internal/study/sample }
        ground:
          files: ["${config-path}/internal/**", "!${config-path}/internal/study/**", "!$test"]
          deny:
            - { pkg: lexshift/cmd, desc: the ground floor imports nothing above it }
            - { pkg: lexshift/training, desc: the ground floor imports nothing above it }
            - { pkg: lexshift/internal/study, desc: the ground floor imports nothing above it }
            - { pkg: lexshift/store, desc: the ground floor knows no database }
            - { pkg: lexshift/sql, desc: the ground floor knows no database }
            - { pkg: lexshift/udf, desc: the ground floor knows no database }
            - { pkg: database/sql, desc: the ground floor knows no database }
        driver:
          files: ["$all", "!${config-path}/{store,udf}/**", "!${config-path}/cmd/lexshift/test/**", "!$test"]
          deny:
            - { pkg: github.com/duckdb, desc: only store and udf use the driver }
        terminal:
          files: ["$all", "!${config-path}/cmd/**", "!$test"]
          deny:
            - { pkg: github.com/spf13/pflag, desc: only the commands know flags }
            - { pkg: golang.org/x/term, desc: only the commands know the terminal }
