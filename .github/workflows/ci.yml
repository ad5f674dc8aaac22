name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # The oldest Rust that Cargo.toml allows. A newer clippy would bring new warnings unasked.
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run
      - run: .ci/targets windows
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: target/web/cubewright.tgz
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web/site

  pages:
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: checks
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  packages:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          # Cargo cannot install from a shallow clone.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/packages
        env:
          DIST: ${{ runner.temp }}/dist
      - uses: actions/upload-artifact@v7
        with:
          name: sources
          path: |
            ${{ runner.temp }}/dist/*.crate
            ${{ runner.temp }}/dist/cubewright-[0-9]*.tar.gz
          if-no-files-found: error

  # Each is built on its own kind of machine, so that it can be tried there.
  build:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, python: x64 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, python: arm64 }
          - { target: x86_64-apple-darwin, runner: macos-15-intel, python: x64 }
          - { target: aarch64-apple-darwin, runner: macos-15, python: arm64 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025, python: x64 }
          - { target: aarch64-pc-windows-msvc, runner: windows-11-arm, python: arm64 }
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          architecture: ${{ matrix.python }}
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          targets: ${{ matrix.target }}

      - name: Build and try the binary
        run: |
          name=cubewright-$TARGET
          cargo install --locked --no-track --path crates/cubewright-cli --features gpu,learn --target "$TARGET" --root "$name" \
            --target-dir "$RUNNER_TEMP/build"  # not target/: the wheel's container could not run what is built here
          python .ci/smoke.py "$name/bin/cubewright"
          "$name/bin/cubewright" man --folder "$name/share/man/man1"
          cp README.md LICENSE-* "$name"
          mkdir dist
          tar -czf "dist/$name.tar.gz" "$name"

      - name: Build the C library
        run: CARGO_BUILD_TARGET=$TARGET CARGO_TARGET_DIR=$RUNNER_TEMP/build .ci/c-library dist

      # On Linux this builds in a manylinux container, so that the wheel suits older systems.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: auto
          args: --release --out dist
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          python .ci/smoke.py --python cubewright

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error
