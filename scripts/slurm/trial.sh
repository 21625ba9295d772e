#!/usr/bin/env bash
# Starts a one-node Slurm on loopback, runs submit.sh on it, checks that the merged files are those
# of a single run, and stops it again.
#
#   sudo scripts/slurm/trial.sh target/release/lancesim
#
# It needs root, and Debian's slurmctld, slurmd, slurm-client and iproute2.
set -euo pipefail

if (($# != 1)); then
    echo "usage: $0 PATH_TO_LANCESIM" >&2
    exit 2
fi
# This Slurm authenticates nobody, so it gets a network of its own that no other process can reach.
if [[ ${SLURM_TRIAL_ISOLATED:-} != yes ]]; then
    SLURM_TRIAL_ISOLATED=yes exec unshare --net "$0" "$@"
fi
ip link set lo up
# With 127.0.0.1 alone, the resolver takes the machine to have no IPv4.
ip address add 127.0.0.2/8 dev lo

scripts=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
LANCESIM=$(realpath "$1")
export LANCESIM SLURM_CONF=$work/slurm.conf
daemons=()
stop() {
    scancel --quiet --me || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
}
fail() {
    tail -n 20 "$work"/*.log "$work"/merged*/logs/*.log >&2 || true
    echo "failed: $1" >&2
    exit 1
}

node=$(hostname -s)
mkdir "$work/state" "$work/spool"
cat >"$SLURM_CONF" <<CONF
ClusterName=trial
SlurmctldHost=$node(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=$node NodeAddr=127.0.0.1 CPUs=2
PartitionName=trial Nodes=$node Default=YES State=UP
CONF
trap stop EXIT
slurmctld -D >"$work/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D -N "$node" >"$work/slurmd.log" 2>&1 &
daemons+=($!)

cd "$work"
cp "$scripts/../../scenarios/benchmark.toml" "a scenario.toml"
sweep=(sweep "a scenario.toml" --vary SizeMatters.TonnageDivisor=10..20:5 --duels 4k)
"$LANCESIM" "${sweep[@]}" --quiet --out single >/dev/null
job=$("$scripts/submit.sh" 4 "merged here" "${sweep[@]}") || fail "the jobs were not accepted"
until [[ -z $(squeue --noheader) ]]; do
    ((SECONDS < 300)) || fail "the jobs did not end"
    sleep 1
done
[[ $(scontrol show job "$job") == *JobState=COMPLETED* ]] || fail "the merge job did not complete"
for file in single/*.csv single/run.json; do
    cmp "$file" "merged here/${file#single/}" || fail "the merged files differ"
done
echo "$(sinfo --version): 4 shards and their merge gave the same files as a single run"
