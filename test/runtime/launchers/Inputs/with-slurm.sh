#!/usr/bin/env bash
# Runs a command beside a Slurm cluster of one node, whose files go into ./slurm. All of it lives in
# namespaces of its own: loopback is the only network, every port is free, and no process outlasts
# this script, however that ends.
# usage: with-slurm.sh SLURM-DIRECTORY COMMAND...
set -euo pipefail
if (($$ != 1)); then
  as_user=()
  ((EUID == 0)) || as_user=(--map-current-user --keep-caps)
  exec setpriv --pdeathsig KILL \
    unshare "${as_user[@]}" --net --uts --pid --mount-proc --kill-child bash "$0" "$@"
fi
slurm=$1
shift
ip link set lo up
# Slurm resolves no address at all on a host that has only 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
hostname localhost
# Unix sockets need a short path. Nobody else sees this mount.
mkdir -p slurm/{state,spool,tmp}
state=/run
mount --no-mtab --bind slurm $state

# Centres track a step by its control group, so that Slurm signals and kills the keeper too. That
# needs root. Tracking by ancestry finds the same processes if slurmstepd adopts its orphans.
/usr/bin/gcc -x c - -o slurm/stepd <<END
#include <sys/prctl.h>
#include <unistd.h>
int main(int count, char **arguments) {
  return prctl(PR_SET_CHILD_SUBREAPER, 1) || execv("$slurm/bin/slurmstepd", arguments);
}
END

export PATH=$slurm/bin:$PATH SLURM_CONF=$PWD/slurm/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/none
CredType=cred/none
PluginDir=$slurm/plugins
StateSaveLocation=$state/state
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
TmpFS=$state/tmp
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
$(slurmd -C | head -1) NodeAddr=127.0.0.1
PartitionName=all Nodes=ALL Default=YES
END
slurmctld -D >slurm/slurmctld.log 2>&1 &
slurmd -D -d "$PWD/slurm/stepd" >slurm/slurmd.log 2>&1 &

status=0
timeout 30 bash -c 'until sinfo -ho %T | grep -qx idle; do sleep 0.1; done' &&
  timeout 200 "$@" || status=$?
((status == 0)) || tail -n 20 slurm/*.log >&2
exit $status
