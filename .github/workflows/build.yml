name: Build and test

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, triplet: x64-windows-release}
          - {os: macos-latest, triplet: arm64-osx-release}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 300
    defaults:
      run:
        shell: bash
    env:
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}/build/vcpkg-cache,readwrite
      TRIPLET: ${{ matrix.triplet }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: build/vcpkg-cache
          key: ${{ matrix.triplet }}-${{ hashFiles('vcpkg.json') }}
      - if: runner.os == 'macOS'
        run: |
          brew install autoconf autoconf-archive automake libtool
          tests/support/add-loopback-addresses
      - name: Build
        run: |
          VCPKG_ROOT=$VCPKG_INSTALLATION_ROOT cmake --preset vcpkg -DVCPKG_TARGET_TRIPLET="$TRIPLET" -DVCPKG_HOST_TRIPLET="$TRIPLET"
          cmake --build build/vcpkg --config Release --parallel 3
      - name: Test
        run: |
          installed=$PWD/build/vcpkg/vcpkg_installed/$TRIPLET
          export PATH=$installed/bin:$installed/tools/openssl:$PATH QT_PLUGIN_PATH=$installed/Qt6/plugins
          ctest --test-dir build/vcpkg --build-config Release --parallel 2 --output-on-failure --no-tests=error
