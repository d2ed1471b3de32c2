#!/usr/bin/env bash
# Judges the checkout in the current folder under the rules of its base commit.
#
# The checkout is not trusted: it supplies the candidates and nothing else. The settings are the
# JUDGE_* variables of docs/ci.md, and the exit code is that of `judge`.
set -euo pipefail

fail() {
  echo "error: $1" >&2
  exit "${2:-2}"
}

source_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# All that is written goes outside the checkout, where no link can have been planted for it.
temporary=${RUNNER_TEMP:-${TMPDIR:-/tmp}}
reports=${JUDGE_REPORTS:-$(mktemp -d "$temporary/judge-reports.XXXXXX")}
scratch=$(mktemp -d "$temporary/judge.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

# rustup's `rustc` obeys a rust-toolchain.toml in the current folder, and that file can name any
# program. Choose the toolchain from outside the checkout, and put it ahead of rustup's proxies.
pin_rust_toolchain() {
  local compiler
  if compiler=$(cd "$scratch" && rustup which rustc 2>/dev/null); then
    PATH=$(dirname "$compiler"):$PATH
  fi
}

# Cargo obeys a .cargo/config.toml in or above the current folder, so it too runs from outside.
build_judge() {
  (cd "$scratch" && cargo install --quiet --locked --path "$source_folder" --root "$scratch") ||
    fail "cannot build judge" 3
  judge=$scratch/bin/judge
}

# Writes the files of a commit to a folder. Unlike `git archive`, this leaves none out for their
# attributes, and the index of the checkout is not touched.
extract() {
  mkdir "$2"
  GIT_INDEX_FILE=$scratch/index git --work-tree="$2" read-tree --reset -u "$1"
}

run() {
  local base=${JUDGE_BASE:-} commit candidate candidates=()
  commit=$(git rev-parse --quiet --verify --end-of-options "${base:-HEAD}^{commit}") ||
    fail "the base commit is not in this checkout; fetch the whole history (fetch-depth: 0)"
  extract "$commit" "$scratch/base"

  local config=$scratch/base/${JUDGE_CONFIG:-harness.toml}
  if [[ ! -f $config ]]; then
    [[ ${JUDGE_CONFIG:-harness.toml} == harness.toml ]] ||
      fail "the base commit has no $JUDGE_CONFIG"
    # Without --config, judge would read the harness.toml of the checkout.
    : >"$config"
  fi

  local flags=(--config "$config" --sandbox require --no-replay --out "$reports/failures")
  case ${JUDGE_CHANGED_ONLY:-true} in
    true) [[ -z $base ]] || flags+=(--changed-since "$commit") ;;
    false) ;;
    *) fail "changed-only must be true or false" ;;
  esac

  while IFS= read -r candidate; do
    [[ -z $candidate ]] || candidates+=("$candidate")
  done <<<"${JUDGE_CANDIDATES:-submissions}"

  if [[ -n ${JUDGE_SHARD:-} ]]; then
    "$judge" run "${flags[@]}" --shard="$JUDGE_SHARD" --format json -- "${candidates[@]}" \
      >"$reports/shard-${JUDGE_SHARD//\//-of-}.json"
  else
    "$judge" run "${flags[@]}" "${report_flags[@]}" -- "${candidates[@]}"
  fi
}

mkdir -p "$reports"
report_flags=(--junit "$reports/junit.xml" --html "$reports/report.html")
[[ -z ${GITHUB_OUTPUT:-} ]] || echo "reports=$reports" >>"$GITHUB_OUTPUT"

pin_rust_toolchain
judge=${JUDGE_BINARY:-}
[[ -n $judge ]] || build_judge

if [[ -n ${JUDGE_MERGE:-} ]]; then
  "$judge" merge "${report_flags[@]}" -- "$JUDGE_MERGE"/*.json
else
  run
fi
