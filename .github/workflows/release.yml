name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  create:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}

  desktop:
    needs: create
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, program: hexfield }
          - { os: macos-latest, name: macos-arm64, program: hexfield }
          - { os: windows-latest, name: windows-x86_64, program: hexfield.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo build --release --locked
      - name: Pack and upload
        run: |
          cp "target/release/${{ matrix.program }}" .
          archive="hexfield-$GITHUB_REF_NAME-${{ matrix.name }}.tar.gz"
          tar -czf "$archive" "${{ matrix.program }}" README.md LICENSE-APACHE LICENSE-MIT
          gh release upload "$GITHUB_REF_NAME" "$archive"
        env:
          GH_TOKEN: ${{ github.token }}
