# A tag such as v0.2.0 drafts a GitHub release: wheels, source archive and class kit.
# Started by hand on a branch, it only builds and tests them. CONTRIBUTING.md says how to turn PyPI on.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  native:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --out dist
      - name: Use the wheel
        shell: bash
        run: |
          python -m pip install dist/*.whl
          python scripts/trials/tour.py > /dev/null
          python -m pions corriger examples/classe --isolement aucun
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.target }}
          path: dist

  test:
    name: Test ${{ matrix.target }}
    needs: [native, browser-and-source]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line endings as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: dist-${{ matrix.target }}
          path: dist
      - uses: actions/download-artifact@v5
        with:
          name: dist-browser-and-source
          path: others
      - run: python -m pip install --requirement requirements-dev.txt dist/*.whl others/pions_wasm*.whl
      - name: Confinement, which must be at hand with no choice to make
        run: |
          python -m pions corriger examples/classe
          python -m pytest --quiet tests/sandbox
      - run: python -m pytest --quiet --numprocesses auto --maxprocesses 4

  browser-and-source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: python3 scripts/build_wheels.py basthon pyodide wasm sdist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-browser-and-source
          path: dist

  release:
    needs: [native, test, browser-and-source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - run: python3 scripts/build_wheels.py kit
      - uses: actions/upload-artifact@v4
        with:
          name: kit
          path: dist/*-kit.zip
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test -f "dist/pions-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Draft the release
        if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  pypi:
    needs: release
    if: github.ref_type == 'tag' && vars.PUBLISH_TO_PYPI == 'true'
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - name: Leave out the browsers' wheels
        run: rm dist/*wasm32.whl
      - uses: pypa/gh-action-pypi-publish@release/v1
