name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Windows gets its C runtime inside the program, so that nothing else needs installing.
          - { os: windows-latest, name: windows-x86_64, flags: -C target-feature=+crt-static }
          # The oldest runner, since a program needs the glibc that it was built with.
          - { os: ubuntu-22.04, name: linux-x86_64, flags: "" }
          - { os: macos-latest, name: macos-arm64, flags: "" }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      NAME: lancesim-${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo test --locked
      - run: cargo build --release --locked -p lancesim
      - name: Pack the program with its examples and its manual
        run: |
          mkdir "$NAME" dist
          cp -R README.md CHANGELOG.md LICENSE docs scenarios "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/lancesim.exe "$NAME" && 7z a "dist/$NAME.zip" "$NAME"
          else
            cp target/release/lancesim "$NAME" && tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: dist/*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --notes "CHANGELOG.md says what to do on upgrading."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
