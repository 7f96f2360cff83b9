#!/usr/bin/env bash
# Builds lib/libpragmeter.so.1 and its companions in lib/pragmeter with g++, unless they are newer than
# src. The toolkit's headers must be in CPATH.
# usage: build-runtime.sh JOBS CUPTI-DIRECTORY
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/src"
jobs=$1 cupti=$2
runtime=../lib/libpragmeter.so.1 objects=../objects
[[ ! -f $runtime || $(find . -type f -newer $runtime) ]] || exit 0

listed() { sed -n "s/^$1 //p" recipe; }

read -ra cxxflags <<<"${CXXFLAGS:--O2}"
common=(-fPIC -fvisibility=hidden -I. -Iruntime/include)
compile=(g++ -std=c++20 "${cxxflags[@]}" "${common[@]}" -fvisibility-inlines-hidden
  -ffunction-sections -fdata-sections -D__PRAGMETER__=1 -DFMT_HEADER_ONLY
  "-DPRAGMETER_CUPTI_DIRECTORY=\"$cupti\"" -isystem ../include)
rm -rf $runtime $objects
mkdir -p ../lib/pragmeter $objects

for module in $(listed module); do
  mapfile -t sources < <(listed "$module-source")
  mapfile -t options < <(listed "$module-option")
  g++ -shared -O2 "${common[@]}" "${options[@]}" -x c "${sources[@]}" -x none -Wl,--as-needed -ldl \
    "-Wl,-rpath,\$ORIGIN/.." -o "../lib/pragmeter/$module.so"
done

# Parsing these takes most of the time of most files.
printf '#include <%s>\n' algorithm atomic functional map memory mutex optional span string \
  unordered_map vector >$objects/common.h
"${compile[@]}" $objects/common.h
object_of() { echo "$objects/${1//\//-}.o"; }
listed '\(runtime\|keeper\|report\|cuda\)-source' | sort -u |
  while read -r source; do echo "$source -o $(object_of "$source")"; done |
  xargs -L 1 -P "$jobs" "${compile[@]}" -include $objects/common.h -c

# usage: link_part NAME ARGUMENT...
link_part() {
  local source inputs=() options
  for source in $(listed "$1-source"); do inputs+=("$(object_of "$source")"); done
  mapfile -t options < <(listed "$1-option")
  # Some distributions keep the static C++ library in a package of its own.
  [[ $(g++ -print-file-name=libstdc++.a) == /* ]] ||
    mapfile -t options < <(listed "$1-option" | grep -v '^-static-')
  g++ "${inputs[@]}" "${options[@]}" "${@:2}" -pthread -ldl
}
link_part keeper -o ../lib/pragmeter/keeper
link_part report -shared -o ../lib/pragmeter/report.so
link_part runtime -shared -Wl,-soname,libpragmeter.so.1 -o $objects/runtime.so
link_part cuda -shared $objects/runtime.so -o ../lib/pragmeter/cuda.so
mv $objects/runtime.so $runtime # Last, since it shows that all is built.
rm -r $objects
