name: Set up pgwisp
description: Puts a release of pgwisp on the PATH of a Linux runner.

inputs:
  version:
    description: The release's tag, such as v0.1.0. By default the latest.
    default: ""
  pg-version:
    description: The PostgreSQL to answer as in later steps, from 15 to 18.
    default: ""
  token:
    description: For reading the release.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/set-up-on-github"'
      env:
        GH_TOKEN: ${{ inputs.token }}
        REPOSITORY: ${{ github.action_repository || github.repository }}
        TAG: ${{ inputs.version }}
        PG_VERSION: ${{ inputs.pg-version }}
