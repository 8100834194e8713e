#!/bin/bash
# A typical mistake in a working plugin gives one error: a static_assert that names the missing member.
# shellcheck source=tests/toolchain/common.sh
source "$(dirname "$0")/common.sh"

examples="$checkout/docs/examples"
templates="$checkout/framework/scaffold/templates"
# The header is parsed once; what is under test happens when METAOPT_PLUGIN is instantiated.
echo '#include <metaopt/plugin.hpp>' >sdk.hpp
"$CXX" -std=c++20 -I "$prefix/include" sdk.hpp -o sdk.hpp.gch

# names_member SOURCE SED_EDIT MESSAGE
names_member() {
  sed -E "$2" "$1" >mistake.cpp
  if LC_ALL=C "$CXX" -std=c++20 -fsyntax-only -include sdk.hpp -I "$prefix/include" mistake.cpp 2>errors; then
    fail "$1 compiles after $2"
  fi
  [[ $(grep -c 'error:' errors) == 1 ]] || fail "not one error after $2: $(cat errors)"
  holds "$(grep 'error:' errors)" "static assertion failed.*metaopt: .*$3"
}

names_member "$examples/rotate.cpp" '/ summary /d' 'needs .static constexpr auto summary'
names_member "$examples/rotate.cpp" 's/\) const \{/) {/' 'a mutation needs .void mutate\(.*\) const'
names_member "$examples/rotate.cpp" 's/mutate/mutation/' 'needs a public .mutate'
names_member "$examples/squares.cpp" '/Encoding encoding/d' 'a problem needs .Encoding encoding\(\) const'
names_member "$examples/squares.cpp" 's/evaluate/fitness/' 'a problem needs .double evaluate'
names_member "$examples/cells.cpp" 's/void read/void parse/; s/PLUGIN.*/PLUGIN(Cells)/' 'an encoding needs .void read'
names_member "$templates/neighborhood.cpp" '/auto kind/d' 'a neighborhood needs .static constexpr auto kind'
names_member "$templates/algorithm.cpp" '/void archive/d' 'an algorithm needs .void archive'
names_member "$examples/squares.cpp" 's/^};/double violation(std::span<const Encoding::Gene>) { return 1; } };/' 'violation.* const'
names_member "$examples/squares.cpp" 's/^};/static constexpr double best_possible = 0; };/' 'best_possible\(\) const'
names_member "$examples/squares.cpp" 's/^};/void repair(std::span<Encoding::Gene>) const {} };/' 'repair.*Rng.* const'
names_member "$examples/squares.cpp" 's/^};/std::string write(std::span<const Encoding::Gene>) { return ""; } };/' 'write. must be const'
names_member "$examples/rotate.cpp" 's/Rng& rng/Rng rng/' 'mutate. must take .metaopt::Rng&., not a copy'
names_member "$examples/rotate.cpp" 's/^};/void learn(int) {} };/' 'learn\(uses, improvements\)'
names_member "$templates/model.cpp" 's/trial\) const/trial)/' 'a model needs .void evaluate\(metaopt::Trial&\) const'
names_member "$examples/squares.cpp" 's/double evaluate/std::vector<double> evaluate/; s/return std.*/return {difference, 0};/' 'name the objectives'
names_member "$templates/initializer.cpp" 's/context\) const/context)/' 'an initializer needs .void initialize'
names_member "$templates/repair.cpp" 's/context\) const/context)/' 'a repair needs .void repair'
names_member "$templates/acceptance.cpp" 's/, metaopt::Rng& ..rng..//' 'an acceptance rule needs .bool accepts'
names_member "$templates/strategy.cpp" 's/rng\) const/rng)/' 'a strategy needs .void make_mutant'
names_member "$examples/squares.cpp" 's/^};/struct Tree { int branch(); metaopt::Choice choice(int); void push(metaopt::Choice); void pop(metaopt::Choice); bool compleet(); void write(std::span<Encoding::Gene>); }; Tree tree(metaopt::TreeOptions) const; };/' 'a tree needs .bool complete'

# Whichever header comes first, a forgotten -std=c++20 gives one error.
for header in "$prefix"/include/metaopt/*.hpp "$prefix"/include/metaopt/{fronts,drafts}/*.hpp; do
  printf '#include "%s"\nstd::span<int> genes;\n' "$header" >old.cpp
  "$CXX" -E -std=c++17 -I "$prefix/include" old.cpp >/dev/null 2>errors && fail "$header passes as C++17"
  holds "$(grep 'error' errors)" 'needs C\+\+20, so compile with -std=c\+\+20'
done
LC_ALL=C "$CXX" -fsyntax-only -std=c++17 -I "$prefix/include" "$examples/rotate.cpp" 2>errors && fail "C++17 passes"
[[ $(grep -c 'error' errors) == 1 ]] || fail "not one error: $(cat errors)"
