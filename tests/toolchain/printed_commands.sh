#!/bin/bash
# What `metaopt new` prints works as pasted, from another folder and with metaopt not on the PATH; what it refuses.
# shellcheck source=tests/toolchain/common.sh
source "$(dirname "$0")/common.sh"

refuses() {
  local output status=0
  output=$(metaopt new "${@:2}" 2>&1) || status=$?
  [[ $status == 2 ]] || fail "new ${*:2} ended with status $status: $output"
  holds "$output" "$1"
}

refuses 'did you mean mutation' mutaton mine
refuses 'did you mean permutation' mutation mine --encoding permutaton
refuses 'a kind and a name' mutation
refuses 'cannot be a name' mutation ../mine
refuses 'cannot be a name' mutation 'two words'
refuses 'cannot be a name' mutation ''
refuses 'to have no mutation' mutation none
refuses "the SDK's encodings" encoding Reals
[[ -z $(ls -A) ]] || fail "a refusal left something behind"

prints 'will hide the built-in' metaopt new mutation swap
echo mine >swap/swap.cpp
echo mine >file
refuses 'already exists' crossover swap
refuses 'already exists' crossover file
[[ $(cat swap/swap.cpp file) == $'mine\nmine' ]] || fail "a file was overwritten"

mkdir "the author's folder"
cd "the author's folder"
metaopt new mutation mine | grep '^  ' >"$work/installed"
"$build/bin/metaopt" new selection yours | grep '^  ' >"$work/built"
cd /
PATH=${PATH#*:}

prints 'status +(optimal|best-found)' env -u CXXFLAGS CMAKE_EXPORT_COMPILE_COMMANDS=ON bash -e "$work/installed"
holds "$(cat "$work"/*/mine/build/compile_commands.json)" ' -O2 '
prints 'status +(optimal|best-found)' bash -e "$work/built"
