// The programs that only lead to the one that `pragmeter run --preload` is meant for.
#pragma once

#include "support/BaseName.h"

#include <string_view>

namespace pragmeter {

/// Holds the name of the program on the command line, which is measured even if it is a utility.
constexpr const char *namedProgramVariable = "__PRAGMETER_PROGRAM";

/// Whether an installed program is in `list`, which has a blank around each name. Debian adds
/// endings such as `.openmpi`.
constexpr bool isInstalledAs(std::string_view path, std::string_view list) {
  std::string_view name = baseNameOf(path);
  const std::string_view directory = path.substr(0, path.size() - name.size());
  if (!directory.ends_with("/bin/") && !directory.ends_with("/sbin/") &&
      directory.find("/libexec/") == path.npos)
    return false;
  name = name.substr(0, name.find('.'));
  for (size_t at = 1; !name.empty() && (at = list.find(name, at)) != list.npos; ++at)
    if (list[at - 1] == ' ' && list[at + name.size()] == ' ')
      return true;
  return false;
}

/// Shells, and programs whose job is to start another.
constexpr bool isLauncher(std::string_view path) {
  return isInstalledAs(
      path, " sh ash bash dash ksh ksh93 mksh zsh csh tcsh bsd-csh fish"
            " env time timeout nice ionice nohup setsid stdbuf taskset chrt numactl setarch prlimit"
            " setpriv unshare nsenter chroot flock xargs hwloc-bind ssh rsh make gmake ninja ctest"
            " mpirun mpiexec orterun orted prterun prte prted prun oshrun hydra_pmi_proxy"
            " hydra_bstrap_proxy srun salloc sbatch slurmstepd aprun palsd jsrun"
            " pyenv uv uvx micromamba mamba pixi pragmeter ");
}

/// What scripts call on their way.
constexpr bool isUtility(std::string_view path) {
  return isInstalledAs(
      path,
      " [ awk basename busybox cat chmod cmp coreutils cp cut date df dirname du echo expr"
      " false find gawk getconf getent getopt grep head hostname id ldconfig ln locale ls lscpu"
      " mawk mkdir mktemp mv nproc printenv printf ps pwd readlink realpath rm rmdir scontrol"
      " sed seq sleep sort stat stty tail tee test touch tput tr true tty uname uniq wc"
      " which whoami ");
}

} // namespace pragmeter
