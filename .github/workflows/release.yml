# For a tag like v0.2.0: builds the downloads, and attaches them to that tag's release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # An old system, as the program needs a glibc about as new as its builder's.
          - { download: linux, system: ubuntu-22.04 }
          - { download: windows, system: ubuntu-latest }
          - { download: macos, system: macos-latest }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build
        run: scripts/release downloads ${{ matrix.download }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.download }}
          path: downloads/cubecade-*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Attach the downloads
        run: |
          sha256sum cubecade-* >SHA256SUMS
          gh release view "$GITHUB_REF_NAME" >/dev/null ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --title "Cubecade $GITHUB_REF_NAME" \
              --notes "Unpack the file for your system, and read its README.txt. The programs are not signed."
          gh release upload "$GITHUB_REF_NAME" --clobber cubecade-* SHA256SUMS
