#!/bin/sh
# MiniZinc 2.6 can start only a program without arguments of its own.
exec "$(dirname "$0")/../../../bin/metaopt" flatzinc "$@"
