#!/bin/bash
# wheel.sh BUILD PYTHON: pip installs a clone, and the package works once that is gone.
# PYTHON has pip, scikit-build-core, pybind11, NumPy, cloudpickle and pytest.
# shellcheck source=tests/toolchain/common.sh
source "$(dirname "$0")/common.sh"

commit_working_tree
"$2" -m venv --system-site-packages environment
unset CXXFLAGS
export PATH="$work/environment/bin:$PATH"
# A second build of metaopt takes minutes. Set METAOPT_FULL_FETCH=1 to have it.
if [[ -z ${METAOPT_FULL_FETCH:-} ]]; then
  export CMAKE_CXX_COMPILER_LAUNCHER="bash;$tests/reuse_object.sh;$build"
fi
pip install --quiet --no-build-isolation --no-index "git+$METAOPT_URL"
mv metaopt.git edited.git

holds "$(command -v metaopt)" "^$work/environment/"
prints 'status +optimal' metaopt --problem nqueens --algo ga
package=$(python -c 'import metaopt; print(metaopt.include_folder().parent)')
holds "$package" "^$work/environment/"
lacks "$(ldd "$package"/_core*.so "$package"/bin/metaopt "$package"/lib/metaopt/*.so)" "not found|$build/lib"
# Under conda, sqlite3 and SciPy need conda's C++ library, which is newer than the system's.
lacks "$(python -c 'import metaopt; print(open("/proc/self/maps").read())' | grep 'libstdc++')" ' /usr/lib'
echo 'var 1..9: x; constraint x * x = 49;' >root.mzn
prints '^x = 7;' env MZN_SOLVER_PATH="$package/share/minizinc/solvers" minizinc --solver metaopt root.mzn
prints '^x = 7;' metaopt --problem minizinc --instance root.mzn
c++ -std=c++20 -shared -fPIC -I "$package/include" "$checkout/docs/examples/rotate.cpp" -o rotate.so
cp "$build/tests/edition.so" .
TEST_PLUGINS=$work PYTHONDONTWRITEBYTECODE=1 python -m pytest -q -p no:cacheprovider "$checkout/tests/python"

# An editable install takes its Python files from the source folder, and all else from the environment.
pip uninstall --quiet --yes metaopt
git clone --quiet edited.git edited
pip install --quiet --no-build-isolation --no-index --editable edited
prints 'status +optimal' metaopt --problem nqueens --algo ga
prints "^$work/edited/.* True 0" python -c 'import metaopt
found = metaopt.minimize(lambda n: n, {"n": metaopt.Integer(0, 3)}, workers=2).objective
print(metaopt.__file__, (metaopt.include_folder() / "metaopt/plugin.hpp").exists(), found)'
