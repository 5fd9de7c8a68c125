name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.script }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # Together, these are .ci/run.
        script:
          - lint
          - core
          - test
          - window
          - sanitize
          - install
          - platforms no-native-tls
          - platforms armv7
          - platforms aarch64
          - platforms windows
          - platforms wasm android ios msvc
          - platforms newer-rust
    env:
      # The expected compiler messages are those of this release.
      RUSTUP_TOOLCHAIN: "1.95.0"
    steps:
      - uses: actions/checkout@v4
        with:
          # Cargo cannot install from a shallow repository.
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: bash .ci/${{ matrix.script }}
