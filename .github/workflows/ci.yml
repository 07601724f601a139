name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    container: node:20-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global safe.directory "$PWD"
      - run: .ci/run
        env:
          # They are other people's files, which the repository does not hold.
          CONFORMANCE_VECTORS: ""

  tarball:
    runs-on: ubuntu-24.04
    container: node:20-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global safe.directory "$PWD"
      - run: .ci/install
      - run: npm run release -- --short
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release

  # The loaders and CPUs that test/release can only emulate.
  real-machines:
    needs: tarball
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-15-intel, windows-2025, windows-11-arm, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build/app
      - run: |
          echo '{ "type": "module" }' > package.json
          npm install ./binary-curves-*.tgz
        working-directory: build/app
      - run: npm ci --ignore-scripts
      - run: node --import tsx test/release/installed.ts build/app
