#!/bin/bash
# The tutorials' code and commands, taken from the installed pages themselves.
# shellcheck source=tests/toolchain/common.sh
source "$(dirname "$0")/common.sh"

follow_page "$prefix/share/doc/metaopt/tutorial-operator.md"
prints 'Interleaves' metaopt describe riffle
wait # the run that the page has interrupted
follow_page "$prefix/share/doc/metaopt/tutorial-problem.md"
prints 'two vans' metaopt describe vans --plugin vans/build
follow_page "$prefix/share/doc/metaopt/tutorial-algorithm.md"
cmp evolution.cpp "$checkout/docs/examples/evolution.cpp"
follow_page "$prefix/share/doc/metaopt/models.md"
cmp vessel.cpp "$checkout/docs/examples/models/vessel.cpp"
for page in declared.md declared-routes.md; do
  sed -n '/^## In C++/,$p' "$prefix/share/doc/metaopt/$page" >declared-in-cpp.md
  follow_page declared-in-cpp.md
done

follow_page "$prefix/share/doc/metaopt/problems/minizinc.md"
follow_page "$prefix/share/doc/metaopt/fronts.md"
follow_page "$prefix/share/doc/metaopt/routes.md"
follow_page "$prefix/share/doc/metaopt/tutorial-ruin.md"

# The other models, as one library so that the SDK is compiled once.
for model in beam deadlines ellipsoid flow_shop roster; do
  grep -v '^METAOPT_PLUGIN' "$prefix/share/doc/metaopt/examples/models/$model.cpp"
done >models.cpp
echo 'METAOPT_PLUGIN(Beam, Deadlines, Ellipsoid, FlowShop, Roster)' >>models.cpp
# shellcheck disable=SC2086 # the flags are several words
"$CXX" -std=c++20 $CXXFLAGS -shared -fPIC -I "$prefix/include" models.cpp -o models.so
solve() { metaopt --plugin ./models.so --seed 1 --problem "$@"; }
prints 'objective +1\.72485' solve beam --max-evals 20000
prints 'stop +target' solve ellipsoid --target 1e-8 --max-evals 20000
prints 'feasible +yes' solve roster --max-evals 30000
printf '3 6\n5 2\n1 2\n6 6\n7 5\n' >jobs.txt
prints 'objective +24' solve flow-shop --instance jobs.txt # as Johnson's rule gives
printf 'This week\r\nJob;Deadline;Duration (h)\r\npaint;9;4,5\r\nsand;2;3\r\nvarnish;7;2\r\n' >jobs.csv
prints 'objective +1\.5$' solve deadlines --instance jobs.csv
prints 'order +sand,? varnish,? paint' solve deadlines --instance jobs.csv
prints "read as +3 jobs; columns name \('job'\), due \('deadline'\), hours" solve deadlines --instance jobs.csv
