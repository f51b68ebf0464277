name: Packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # A Linux package runs on systems as new as the one that built it, or newer.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check, and install the programs that read the exports
        if: runner.os == 'Linux'
        run: |
          python build/make.py check
          python build/make.py test-tools
      - name: Build, and run the package's self-test
        run: python build/make.py package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: dist/olsgui-*
          if-no-files-found: error
      - name: Test
        run: python build/make.py test
        env:
          PYTHONUTF8: "1"

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: downloads
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
