name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  # Everything, with real editors, browsers and IBus. The script needs Debian and root.
  linux:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

  # The engine, the server and the command line. The clients' tests need Linux.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install -c constraints.txt -e ".[languages,test]"
      - run: >-
          python -m pytest -n 2 --dist loadfile tests/learning tests/model tests/profile
          tests/released tests/server tests/suggest tests/text

  packages:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux, other-systems]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: python -m pip install -c constraints.txt uv
      - run: uv build --wheel
      - run: npm ci && npm run package && cp foreword.vsix ../../dist/
        working-directory: clients/vscode
      - run: python -m zipfile -c "$GITHUB_WORKSPACE/dist/foreword-browser.zip" ./*
        working-directory: server/foreword_server/browser/extension
      - uses: actions/upload-artifact@v4
        with:
          name: foreword-${{ github.ref_name }}
          path: dist/
