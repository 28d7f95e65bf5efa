# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
name: pull request
on:
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -qq -y ca-certificates git make
      - uses: actions/checkout@v7
      - run: .ci/run
  fuzz:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          linux: ""
          seconds: "120"
  clusterfuzzlite:
    runs-on: ubuntu-latest
    # It fetches its corpus and coverage from the artifacts of earlier runs.
    permissions: read-all
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: c
          sanitizer: address
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: code-change
          fuzz-seconds: 300
          sanitizer: address
