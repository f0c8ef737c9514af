name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The tests install all else from Debian, whose Node.js is too old.
  linux:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: .ci/run
      - run: cargo xtask test --platforms drivers windows arm macos web
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/dist/*-linux-gnu.zip

  native:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy --target wasm32-unknown-unknown
      # Apple's clang can't build WebAssembly.
      - if: runner.os == 'macOS'
        run: |
          brew install llvm lld wasi-libc wasi-runtimes
          echo "WASM_CC=$(brew --prefix llvm)/bin/clang" >> "$GITHUB_ENV"
          echo "WASM_CXX=$(brew --prefix llvm)/bin/clang++" >> "$GITHUB_ENV"
      - run: cargo xtask test
      - if: ${{ !cancelled() }}
        run: cargo xtask dist
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/dist/*.zip
