#!/usr/bin/env bash
# The exported tables compile, alone and inside a document, whatever the names and however many the rows.
# Usage: latex.sh METAOPT
set -euo pipefail
command -v pdflatex >/dev/null || exit 77
metaopt=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# shellcheck disable=SC2016
name='[a]_b & 100% #1 $x$ {\input{absent}} ~^<|>"` Größe þ 東京.txt'
printf '2 5\n3 4\n2 2\n' >"$name"
"$metaopt" compare --problem knapsack --instance "$name" --problem function --function sphere --n "$(seq -s, 1 30)" \
  --problem nqueens --algo "ga --population 4,5,6,7,8" --algo backtracking --max-evals 50 --runs 1 --seed 1 \
  --out out --export latex >/dev/null
printf '%s\n' '\documentclass{article}\begin{document}\input{out/tables.tex}\typeout{goes on}\end{document}' >paper.tex
for file in out/tables.tex paper.tex; do
  pdflatex -interaction=nonstopmode -halt-on-error "$file" >log.txt || { cat log.txt && exit 1; }
  if grep -E 'Float too large|Overfull' log.txt; then exit 1; fi
done
grep -q 'goes on' log.txt
