# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
name: cqfuzz
description: Review a pull request to Linux RDMA for teardown races, or fuzz the tree
inputs:
  linux:
    description: The Linux tree. If it is empty, the reference core is fuzzed.
    default: .
  base:
    description: Review the commits since this one. If it is empty, the tree is fuzzed.
    default: ${{ github.event.pull_request.base.sha }}
  seconds:
    description: How long to search.
    default: "300"
  known:
    description: A list of known findings, in place of the one for Linux.
    default: ""
  patch:
    description: Patches or mailboxes to apply to a scratch copy, one to a line.
    default: ""
  module:
    description: Your own drivers or consumers, one C file to a line.
    default: ""
  targets:
    description: The targets to search, separated by spaces. The default is all.
    default: ""
  prune:
    description: After a clean search, cut the corpus down before it is saved.
    default: "false"
  name:
    description: Tells apart two uses of this action that no job or matrix does.
    default: ""
  upload-sarif:
    description: Send findings to code scanning. It needs security-events write.
    default: "false"
runs:
  using: composite
  steps:
    - id: setup
      shell: bash
      env:
        NAME: ${{ inputs.name }}
        MATRIX: ${{ toJSON(matrix) }}
      run: |
        "$GITHUB_ACTION_PATH/ci/setup.sh" fuzz linux jq
        make -C "$GITHUB_ACTION_PATH"
        "$GITHUB_ACTION_PATH/ci/action.sh" name >>"$GITHUB_OUTPUT"
    # A job with no corpus of its own yet, as on a pull request, takes another's.
    - id: corpus
      uses: actions/cache/restore@v6
      with:
        path: cqfuzz-out/corpus
        key: cqfuzz-corpus-${{ steps.setup.outputs.name }}@${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: |
          cqfuzz-corpus-${{ steps.setup.outputs.name }}@
          cqfuzz-corpus-
    - shell: bash
      env:
        TREE: ${{ inputs.linux }}
        BASE: ${{ inputs.base }}
        TIP: ${{ github.event.pull_request.head.sha }}
        SARIF: ${{ inputs.upload-sarif }}
        TIME: ${{ inputs.seconds }}
        KNOWN: ${{ inputs.known }}
        PATCH: ${{ inputs.patch }}
        MODULE: ${{ inputs.module }}
        TARGETS: ${{ inputs.targets }}
        PRUNE: ${{ inputs.prune }}
      run: |
        "$GITHUB_ACTION_PATH/ci/action.sh" search
    # actions/cache by itself saves only when the job passes, and a finding fails it.
    - if: always() && steps.corpus.outcome == 'success'
      uses: actions/cache/save@v6
      with:
        path: cqfuzz-out/corpus
        key: cqfuzz-corpus-${{ steps.setup.outputs.name }}@${{ github.run_id }}-${{ github.run_attempt }}
    - if: always() && hashFiles('cqfuzz-out/findings/**') != ''
      uses: actions/upload-artifact@v7
      with:
        name: cqfuzz-findings-${{ steps.setup.outputs.name }}
        path: cqfuzz-out/findings
        overwrite: true
    - if: always() && inputs.upload-sarif == 'true' && hashFiles('cqfuzz-out/findings.sarif') != ''
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: cqfuzz-out/findings.sarif
        category: ${{ inputs.name && steps.setup.outputs.name }}
