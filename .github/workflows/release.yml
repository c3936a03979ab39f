# Rokit looks for a release tagged vVERSION, picks the asset whose name has the user's system and
# processor in it, and takes from it the file that is named after the repository.
name: Release

on:
  push:
    tags: ["v*"]
  # A dry run, which builds and tries the archives and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: windows-x86_64, runner: windows-2022 }
          - { platform: macos-aarch64, runner: macos-15 }
          - { platform: macos-x86_64, runner: macos-15-intel }
          # The oldest image, since the binary needs a glibc as new as its builder's.
          - { platform: linux-x86_64, runner: ubuntu-22.04 }
          - { platform: linux-aarch64, runner: ubuntu-22.04-arm }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Build
        run: |
          rustup update stable --no-self-update
          cargo +stable build --release --locked
        env:
          # So that Windows needs no Visual C++ runtime beside it.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static

      - name: Pack, and try the archive
        run: .ci/package target/release "$PLATFORM" dist
        env:
          PLATFORM: ${{ matrix.platform }}

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/*.zip
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true

      - name: Publish
        run: |
          if [ ! -f "conductor-${GITHUB_REF_NAME#v}-linux-x86_64.zip" ]; then
            echo "The tag $GITHUB_REF_NAME is not the version in Cargo.toml." >&2
            exit 1
          fi
          sha256sum -- *.zip > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes -- *.zip SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
