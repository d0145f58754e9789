#!/usr/bin/env bash
# Starts a one-node SLURM on loopback, runs an audit through it, and compares with a local run.
# It needs root, and Debian's munge, slurmctld, slurmd and slurm-client.
set -euo pipefail
cd "$(dirname "$0")/../.."

for program in munged slurmctld slurmd sbatch; do
    command -v $program >/dev/null ||
        { echo "$program is missing: apt-get install munge slurmctld slurmd slurm-client"; exit 1; }
done

state=$(mktemp -d) && chmod 755 "$state"
host=$(hostname -s)
daemons=()
stop() {
    scancel --me 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$state"
}
trap stop EXIT

export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=slotgauge-test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
MinJobAge=600
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=12000
PartitionName=test Nodes=ALL Default=YES State=UP
CONF

# The executor drops SLURM_CONF before it calls srun, which must still find this cluster.
mkdir "$state/bin"
printf '#!/bin/sh\nSLURM_CONF=%q exec %q "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$state/bin/srun"
chmod +x "$state/bin/srun"
export PATH=$state/bin:$PATH

(umask 077 && head -c 128 /dev/urandom >"$state/munge.key")
munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munge.pid" --seed-file "$state/munge.seed" 2>"$state/munge.log" &
daemons+=($!)
sleep 1
for daemon in slurmctld slurmd; do
    $daemon -D >"$state/$daemon.log" 2>&1 &
    daemons+=($!)
done
timeout 60 sh -c 'until sinfo --noheader --format %t 2>/dev/null | grep -qx idle; do sleep 1; done' ||
    { tail "$state"/*.log; exit 1; }

audit() {
    rm -rf "results/$1"
    slotgauge run tests/deployment/slurm.yaml --config "results=results/$1" "${@:2}"
}
audit slurm --profile slurm --slurm-init-seconds-before-status-checks 2 \
    --seconds-between-status-checks 2
finished=$(squeue --noheader --states COMPLETED | wc -l)
[ "$finished" -gt 0 ]
audit local --cores 4 --quiet all >/dev/null

for table in results/local/tables/*.tsv; do
    diff "$table" "results/slurm/tables/${table##*/}"
done
echo "SLURM ran $finished jobs, and the tables equal a local run's."
