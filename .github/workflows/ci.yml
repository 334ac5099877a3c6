name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 * * 1" # Debian testing moves, whether or not we do.

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install what the checkout, the linters and the Python package come by
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git python3-dev python3-pip
          pip install --break-system-packages nanobind numpy ruff scikit-build-core
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v4
      - run: .ci/run

  further:
    name: ${{ matrix.step }}
    strategy:
      fail-fast: false
      matrix:
        step: [packaging, radeon, current, clang, aarch64]
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged # A bare system needs mounts of its own.
    timeout-minutes: 180
    steps:
      - name: Install what the checkout comes by
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v4
      - run: .ci/run ${{ matrix.step }}
