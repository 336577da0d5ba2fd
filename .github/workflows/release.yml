# A tag such as v0.1.0 makes a draft release. A run by hand only builds the packages.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, since a program needs the glibc that it was built with.
        runner: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install the Rust of rust-toolchain.toml
        run: rustup toolchain install
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Do without the Visual C++ runtime
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >>"$GITHUB_ENV"
      - name: Build and pack
        run: python scripts/package
        env:
          DEBEMAIL: ${{ vars.DEBEMAIL }}
      - name: Start a story and build a plugin, away from the source
        working-directory: ${{ runner.temp }}
        env:
          FOOTLIGHT_HOME: ${{ runner.temp }}/library
          FOOTLIGHT_KEYS: file
        run: |
          cp "$GITHUB_WORKSPACE"/target/release/footlight${{ runner.os == 'Windows' && '.exe' || '' }} .
          ./footlight new salt-ledger
          ./footlight plugin new trial
          cd trial
          ../footlight plugin test
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/packages/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum footlight* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes footlight* SHA256SUMS
