#!/usr/bin/env bash
#SBATCH --job-name=lancesim-merge
#
# The job that submit.sh runs after the array: merge.sbatch OUT_DIR
set -euo pipefail

exec "${LANCESIM:-lancesim}" merge "$1"/shards/* --out "$1"
