# Once a release is published, checks that the set-up action installs it.
name: Check the action

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  set-up:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          version: ${{ github.event.release.tag_name }}
          pg-version: "18"
      - run: pgwisp run -- psql -XAtc "SHOW server_version" | grep '^18\.'
