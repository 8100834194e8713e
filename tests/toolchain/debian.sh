#!/bin/bash
# The Debian package names what its files need, and runs where it is unpacked.
# shellcheck source=tests/toolchain/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$build/CPackConfig.cmake" -B . >/dev/null
package=$(echo metaopt_*.deb)
dpkg-deb --extract "$package" unpacked
prints 'status +optimal' unpacked/usr/bin/metaopt --problem nqueens --algo ga
[[ -f unpacked/usr/include/metaopt/plugin.hpp && -f unpacked/usr/lib/cmake/metaopt/metaopt-config.cmake ]] ||
  fail "the SDK is missing"

depends=$(dpkg-deb --field "$package" Depends)
needed=$(readelf -d unpacked/usr/bin/* unpacked/usr/lib/*.so unpacked/usr/lib/metaopt/*.so |
  sed -n 's/.*(NEEDED).*\[\(.*\)\]/*\/\1/p' | sort -u)
mapfile -t libraries <<<"$needed"
owners=$(dpkg-query --search "${libraries[@]}")
for library in "${libraries[@]}"; do
  # Of the packages that have such a file, for any architecture, one must be there.
  holds "$depends" "(^|, )($(grep -F "${library#\*}" <<<"$owners" | cut -d: -f1 | sed 's/+/\\+/g' | paste -sd '|'))( |,|$)"
done
lacks "$depends" 'mpi'
if [[ -e unpacked/usr/lib/metaopt/mpi ]]; then holds "$(dpkg-deb --field "$package" Recommends)" 'lib.*mpi'; fi
