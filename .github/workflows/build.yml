name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-22.04 # a bundle runs on systems as new as the one that built it, so not the latest
          - os: windows-latest
            program: dist/tiltyard/tiltyard.exe
          - os: macos-latest
            program: dist/tiltyard/Tiltyard.app/Contents/MacOS/tiltyard
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Test, check, and try the bundle and the wheel
        if: runner.os == 'Linux'
        # As root, so that run.py can install Qt's libraries.
        run: sudo env "PATH=$PATH" "LD_LIBRARY_PATH=$LD_LIBRARY_PATH" bash .ci/run

      - name: Build and try the bundle
        if: runner.os != 'Linux'
        shell: bash
        run: |
          python packaging/run.py bundle
          python packaging/smoke.py ${{ matrix.program }}

      - uses: actions/upload-artifact@v4
        with:
          name: tiltyard-${{ runner.os }}
          path: dist/tiltyard-*
          if-no-files-found: error
