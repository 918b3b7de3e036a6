name: build
on: [push, pull_request]
permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && bash .ci/run

  # vcpkg has no fonts, so the other systems take Debian's.
  font:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y fonts-roboto-unhinted
      - uses: actions/upload-artifact@v4
        with:
          name: font
          path: /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf

  # The tests need Debian's tools. Here, the program must build, export, and give the pinned worlds.
  native:
    needs: font
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: font
      # A runner's own vcpkg may be missing, or older than the baseline in vcpkg.json.
      - run: |
          git clone --quiet https://github.com/microsoft/vcpkg
          git -C vcpkg checkout --quiet "$(jq -j '."builtin-baseline"' vcpkg.json)"
      - run: pipx install glad2
      - run: >
          cmake -B build -DCMAKE_BUILD_TYPE=Release -DCOMARCA_FONT=Roboto-Regular.ttf
          --toolchain "$PWD/vcpkg/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release --parallel 4 --target comarca libcomarca comarca_pins
      - run: build/comarca export --preset island --for godot -o island
      - run: build/comarca_pins | diff --strip-trailing-cr tests/pins/hashes.txt -
