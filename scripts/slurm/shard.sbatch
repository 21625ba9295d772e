#!/usr/bin/env bash
#SBATCH --job-name=lancesim
#SBATCH --requeue
#SBATCH --open-mode=append
#
# One task of the array that submit.sh starts: shard.sbatch SHARDS OUT_DIR COMMAND ARGUMENT...
set -euo pipefail
shards=$1 out=$2
shift 2

exec "${LANCESIM:-lancesim}" "$@" --resume --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$out/shards/$SLURM_ARRAY_TASK_ID"
