name: judge
description: Judges contest solutions under the base branch's rules, and shows where each one fails

inputs:
  candidates:
    description: Files or folders to judge, one a line
    default: submissions
  config:
    description: The configuration file, as a path in the base commit
    default: harness.toml
  library:
    description: A folder of problems, as a path in the base commit or an absolute one outside the checkout
    default: ""
  base:
    description: The commit that supplies the rules. When empty, the checked-out commit does
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  changed-only:
    description: Judge only what differs from the base, if there is one (true or false)
    default: "true"
  shard:
    description: Do part I of N of the work, written I/N, and leave a JSON report to merge
    default: ""
  merge:
    description: Judge nothing, and join the JSON reports of shards that are in this folder
    default: ""
  binary:
    description: An installed judge to use. When empty, the action builds its own
    default: ""

outputs:
  reports:
    description: The folder that holds the reports and the failing inputs
    value: ${{ steps.judge.outputs.reports }}

runs:
  using: composite
  steps:
    # Inputs travel in the environment. Spliced into `run`, they would be shell code.
    - id: judge
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/judge.sh"'
      env:
        JUDGE_CANDIDATES: ${{ inputs.candidates }}
        JUDGE_CONFIG: ${{ inputs.config }}
        JUDGE_LIBRARY: ${{ inputs.library }}
        JUDGE_BASE: ${{ inputs.base }}
        JUDGE_EVENT_BASE: ${{ github.event.pull_request.base.sha }}
        JUDGE_CHANGED_ONLY: ${{ inputs.changed-only }}
        JUDGE_SHARD: ${{ inputs.shard }}
        JUDGE_MERGE: ${{ inputs.merge }}
        JUDGE_BINARY: ${{ inputs.binary }}
