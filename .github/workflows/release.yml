# On a tag such as v0.1.0: builds the packages for both architectures, tests them, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - name: The tag is the project's version
        run: grep -qF "project(pgwisp VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - run: scripts/test --clients --kits
      - run: rm -r dist && scripts/package --arch amd64 --arch arm64 tar deb wheel npm go jar sources
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  test-arm64:
    needs: package
    runs-on: ubuntu-24.04-arm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: sudo dpkg --install dist/pgwisp_*_arm64.deb && scripts/replay --server /usr/bin/pgwisp

  publish:
    needs: test-arm64
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - run: sha256sum -- * >"$RUNNER_TEMP/SHA256SUMS"
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag ./* "$RUNNER_TEMP/SHA256SUMS"
        env:
          GH_TOKEN: ${{ github.token }}
