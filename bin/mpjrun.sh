#!/bin/sh
# Runs a program that is written for MPJ Express. See mpjrun.sh -h.
self=$(readlink -f -- "$0")
# shellcheck source=bin/common.sh
. "${self%/*}/common.sh"
find_jdk
find_lib
exec_launcher cohort.launcher.Mpjrun "$@"
