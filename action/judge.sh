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

# Writes the files of commit $2, of the repository $1, to the folder $3, with its submodules. Unlike
# `git archive`, this leaves none out for their attributes, and no index is touched. $4 is the
# repository's address.
extract() {
  local repository=$1 commit=$2 folder=$3 address=$4 own mode pinned path name url
  own=$(mktemp -d "$scratch/extract.XXXXXX")
  mkdir -p "$folder"
  GIT_INDEX_FILE=$own/index git --git-dir="$repository" --work-tree="$folder" \
    read-tree --no-recurse-submodules --reset -u "$commit"
  git --git-dir="$repository" --work-tree="$folder" ls-tree --full-tree -r -z "$commit" >"$own/tree"
  while IFS=$' \t' read -r -d '' -u 3 mode _ pinned path; do
    [[ $mode == 160000 ]] || continue
    # A link that .gitmodules does not list is a slip, and has no files anywhere.
    name=$(submodule_at "$folder" "$path")
    [[ -n $name ]] || continue
    url=$(git config --file "$folder/.gitmodules" "submodule.$name.url" || true)
    [[ $url != .* ]] || url=$address/$url
    # Files are found by their hash, so the checkout's copy will do if it has this commit.
    local source=$repository/modules/$name
    if ! git --git-dir="$source" --work-tree="$own" cat-file -e "$pinned^{commit}" 2>/dev/null; then
      source=$(mktemp -d "$own/fetched.XXXXXX")
      git init --quiet --bare "$source"
      GIT_TERMINAL_PROMPT=0 git --git-dir="$source" fetch --quiet --depth 1 -- "$url" "$pinned" ||
        fail "cannot fetch the base's submodule $path; check it out too (submodules: true)" 3
    fi
    extract "$source" "$pinned" "$folder/$path" "$url"
  done 3<"$own/tree"
}

# The name of the submodule at path $2, in the files of the folder $1.
submodule_at() {
  local key
  while IFS= read -r -d '' key; do
    [[ ${key#*$'\n'} == "$2" ]] || continue
    key=${key%%.path$'\n'*}
    echo "${key#submodule.}"
    return
  done < <(git config --file "$1/.gitmodules" --null --get-regexp '^submodule\..*\.path$')
}

# On GitHub the event's base can lag behind the branch. The merge commit that GitHub made has the
# true base for its first parent. Any other merge commit may be the author's, and says nothing.
true_base() {
  if [[ ${GITHUB_EVENT_NAME:-} == pull_request && $1 == "${JUDGE_EVENT_BASE:-$1}" &&
    $(git rev-parse HEAD) == "${GITHUB_SHA:-}" ]] &&
    git rev-parse --quiet --verify 'HEAD^2' >/dev/null &&
    git merge-base --is-ancestor "$1" 'HEAD^1'; then
    git rev-parse 'HEAD^1'
  else
    echo "$1"
  fi
}

run() {
  local base=${JUDGE_BASE:-} commit candidate candidates=()
  commit=$(git rev-parse --quiet --verify --end-of-options "${base:-HEAD}^{commit}") ||
    fail "the base commit is not in this checkout; fetch the whole history (fetch-depth: 0)"
  [[ -z $base ]] || commit=$(true_base "$commit")
  extract "$(git rev-parse --absolute-git-dir)" "$commit" "$scratch/base" \
    "$(git config remote.origin.url || true)"

  local config=$scratch/base/${JUDGE_CONFIG:-harness.toml}
  if [[ ! -f $config ]]; then
    [[ ${JUDGE_CONFIG:-harness.toml} == harness.toml ]] ||
      fail "the base commit has no $JUDGE_CONFIG"
    # Without --config, judge would read the harness.toml of the checkout.
    : >"$config"
  fi

  local flags=(--config "$config" --sandbox require --no-replay --out "$reports/failures")
  case ${JUDGE_LIBRARY:-} in
    "") ;;
    /*)
      [[ $(realpath -- "$JUDGE_LIBRARY")/ != "$(pwd -P)"/* && $JUDGE_LIBRARY/ != "$PWD"/* ]] ||
        fail "the library is in the checkout; give its path in the base commit instead"
      flags+=(--library "$JUDGE_LIBRARY")
      ;;
    *) flags+=(--library "$scratch/base/$JUDGE_LIBRARY") ;;
  esac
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
