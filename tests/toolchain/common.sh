# shellcheck shell=bash
# Sourced by each test, whose one argument is the build folder. The test then runs in an empty folder outside the
# checkout, with the installed prefix on its PATH.
set -euo pipefail
shopt -s inherit_errexit

tests=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
checkout=$(realpath "$tests/../..")
build=$(realpath "$1")
prefix="$build/tests/moved prefix"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

export checkout PATH="$prefix/bin:$PATH" CXX="${CXX:-c++}"
export XDG_DATA_HOME="$work/data"
unset METAOPT_PLUGIN_PATH CMAKE_BUILD_TYPE CMAKE_PREFIX_PATH
# Most of these tests' time is the compiler's.
export CXXFLAGS="-O0 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Werror"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# holds TEXT PATTERN and lacks TEXT PATTERN, with extended regular expressions.
holds() { grep -Eq -- "$2" <<<"$1" || fail "no '$2' in: $1"; }
lacks() { if grep -E -- "$2" <<<"$1"; then fail "'$2' should not be there"; fi; }

# prints PATTERN COMMAND...: the command succeeds, with that in its output.
prints() {
  local output
  output=$("${@:2}" 2>&1) || fail "${*:2} ended with status $?: $output"
  holds "$output" "$1"
}

# Makes a repository of the working tree as it is, committed or not, and sets METAOPT_URL to it.
commit_working_tree() {
  git init --quiet --bare --initial-branch main metaopt.git
  local repository=(git --git-dir "$work/metaopt.git" --work-tree "$checkout" -C "$checkout" -c user.name=test -c user.email=)
  "${repository[@]}" add CMakeLists.txt pyproject.toml README.md framework plugins problems docs
  "${repository[@]}" commit --quiet --no-gpg-sign --message "The tree under test"
  export METAOPT_URL="file://$work/metaopt.git"
}

# From now on the pages' `c++` neither optimises nor parses plugin.hpp again, which are most of its time.
compile_pages_quickly() {
  mkdir -p "$work/parsed/metaopt"
  "$CXX" -std=c++20 -fPIC -I "$prefix/include" -x c++-header "$prefix/include/metaopt/plugin.hpp" \
    -o "$work/parsed/metaopt/plugin.hpp.gch"
  # shellcheck disable=SC2317 # the pages call it
  c++() { command "$CXX" -I "$work/parsed" "$@" -O0; }
}

# Does what a page of the manual shows. A block after a line that ends in `PATH`: is written to that file, an sh block
# is run, and each line of a text block must be in the output of the commands before it.
follow_page() {
  local line language='' block='' before='' tick=$'\x60'
  while IFS= read -r -u 3 line; do
    if [[ $line != "$tick$tick$tick"* ]]; then
      if [[ -n $language ]]; then block+=$line$'\n'; else before=${line:-$before}; fi
    elif [[ -z $language ]]; then
      language=${line:3} block=''
      [[ -n $language ]] || fail "$1 has a block without a language"
    else
      if [[ $language == sh ]]; then
        printf '%s' "$block"
        eval "$block" >page-output
      elif [[ $language == text ]]; then
        while IFS= read -r line; do
          grep -Fq -- "$line" page-output || fail "$1 shows '$line', but the output is: $(cat page-output)"
        done <<<"${block%$'\n'}"
      elif [[ $before =~ $tick([^$tick]+)$tick:$ ]]; then
        printf '%s' "$block" | install -D -m 644 /dev/stdin "${BASH_REMATCH[1]}"
      else
        fail "$1 shows $language code that is never built"
      fi
      language=''
    fi
  done 3<"$1"
}
