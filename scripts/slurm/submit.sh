#!/usr/bin/env bash
# Submits a lancesim command as a Slurm job array, and a job that merges the shards once all are done.
#
#   scripts/slurm/submit.sh 16 results/divisor sweep scenario.toml --vary SizeMatters.TonnageDivisor=5..40
#
# It prints the merge job's id. Submit the same line again after a failure or a time limit: each
# shard goes on from its checkpoint. LANCESIM names the program if it is not on the nodes' PATH, and
# sbatch's own variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT, apply as usual.
set -euo pipefail

if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS OUT_DIR run|compare|sweep|sensitivity SCENARIO... [OPTION]..." >&2
    exit 2
fi
shards=$1 out=$2
shift 2
scripts=$(dirname "$0")

mkdir -p "$out/logs"
array=$(sbatch --parsable --array="1-$shards" --cpus-per-task="${CPUS_PER_SHARD:-1}" \
    --output="$out/logs/shard-%a.log" "$scripts/shard.sbatch" "$shards" "$out" "$@")
# On a federation, the id is followed by the cluster's name.
sbatch --parsable --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --output="$out/logs/merge.log" "$scripts/merge.sbatch" "$out"
