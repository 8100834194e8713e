#!/bin/bash
# The recipes and the example of trees, taken from the installed pages themselves.
# shellcheck source=tests/toolchain/common.sh
source "$(dirname "$0")/common.sh"

compile_pages_quickly
follow_page "$prefix/share/doc/metaopt/recipes.md"
for recipe in *.cpp; do cmp "$recipe" "$checkout/docs/examples/recipes/$recipe"; done
follow_page "$prefix/share/doc/metaopt/trees.md"
cmp formula.cpp "$checkout/docs/examples/formula.cpp"
prints '1 passed, 0 failed' metaopt check ./formula.so --instance points.csv
