name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: .ci/run
        env:
          # On this image only Chrome is allowed to set up its own sandbox.
          CHROMIUM: google-chrome

  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: cargo build --locked
      - run: target/debug/judge doctor
      - name: Programs in reference/ get their expected verdicts
        run: >-
          target/debug/judge run
          reference/accepted/copy_state.cpp reference/accepted/explicit_stack.py reference/wrong/clockwise.cpp
          --config reference/harness.toml --cases 50 --no-replay --out target/judge-out
