name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        command: [test --locked, promises, cross, integrations, browser --site]
    runs-on: ubuntu-latest
    env:
      # Ubuntu's own Chromium is a snap.
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v4
        with:
          # The promises are checked against the releases in the history.
          fetch-depth: 0
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: cargo xtask ${{ matrix.command }}
      - if: always() && matrix.command == 'browser --site'
        uses: actions/upload-artifact@v4
        with:
          name: screenshots
          path: target/xtask/browser/*/*.png

  desktop:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      # The fixtures are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: cargo clippy --locked --workspace --exclude xtask --all-targets -- -D warnings
      - run: cargo test --locked --workspace --exclude xtask --no-fail-fast
