#!/usr/bin/env bash
# Unpacks Debian's arm64 kernel, BusyBox, PAPI and libomp into a directory, for a cross build and
# for the guest of test/runtime/pmu. It needs no root, and leaves the system's package lists alone.
# usage: fetch-pmu-guest.sh DIRECTORY
set -euo pipefail
readonly packages=(busybox-static libpapi7.0 libpapi-dev libpfm4 libomp5-19)
target=$(realpath -m "$1")
[[ $(cat "$target/packages" 2>/dev/null) != "${packages[*]}" ]] || exit 0

echo "dev: unpacking arm64 packages into $target" >&2
scratch=$target.part
rm -rf "$scratch"
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch"/{lists/partial,cache/archives/partial,debs,root}
touch "$scratch/status"
options=(-oAPT::Architecture=arm64 -oAPT::Architectures=arm64 -oAPT::Sandbox::User="$(id -un)"
  -oDir::State::Lists="$scratch/lists" -oDir::State::Status="$scratch/status"
  -oDir::Cache="$scratch/cache")
# A source that has nothing for arm64 does no harm, and the download fails if Debian's is missing.
apt-get -qq "${options[@]}" update || true
kernel=$(apt-cache "${options[@]}" depends linux-image-cloud-arm64 | sed -n 's/ *Depends: //p')
(cd "$scratch/debs" && apt-get -qq "${options[@]}" download "$kernel" "${packages[@]}")
for deb in "$scratch"/debs/*.deb; do
  dpkg-deb --extract "$deb" "$scratch/root"
done
rm -rf "$scratch/root/lib/modules"
echo "${packages[*]}" >"$scratch/root/packages"
rm -rf "$target"
mv "$scratch/root" "$target"
