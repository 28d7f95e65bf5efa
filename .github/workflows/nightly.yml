# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
name: nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  fuzz:
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          linux: ""
          seconds: "3600"
          upload-sarif: "true"
          prune: "true"
      - run: make coverage
      - uses: actions/upload-artifact@v7
        with:
          name: coverage
          path: build/coverage
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -qq -y ca-certificates git make
      - uses: actions/checkout@v7
      - run: ci/setup.sh debian-linux
      - uses: ./
        with:
          linux: /usr/src/linux-source-6.12.tar.xz
          seconds: "3600"
  clusterfuzzlite:
    runs-on: ubuntu-latest
    # It fetches its corpus and coverage from the artifacts of earlier runs.
    permissions: read-all
    strategy:
      # A finding in the batch must not cancel the pruning.
      fail-fast: false
      max-parallel: 1
      matrix:
        include:
          - {mode: batch, sanitizer: address}
          - {mode: prune, sanitizer: address}
          - {mode: coverage, sanitizer: coverage}
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: c
          sanitizer: ${{ matrix.sanitizer }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: ${{ matrix.mode }}
          sanitizer: ${{ matrix.sanitizer }}
          fuzz-seconds: 1800
