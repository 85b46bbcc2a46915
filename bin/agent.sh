#!/bin/sh
# What mpirun starts on other hosts, through ssh. Not for use by hand.
self=$(readlink -f -- "$0")
# shellcheck source=bin/common.sh
. "${self%/*}/common.sh"
find_jdk
find_lib
exec_launcher cohort.internal.job.launch.Agent
