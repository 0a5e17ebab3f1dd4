#!/bin/sh
# need-tool.sh PROGRAM PACKAGE
# If the program is missing, unpacks the system's package of it under $TOOLS. That needs no root,
# and changes nothing outside that folder.
set -eu
program=$1 package=$2
command -v "$program" >/dev/null && exit 0
exec >&2 </dev/null
case $program in */*) echo "$program does not exist, or cannot be run." && exit 1 ;; esac

echo "$program is missing: fetching the $package package into $TOOLS."
work=$TOOLS/download root=$TOOLS/$package
rm -rf "$work" "$root"
mkdir -p "$work" "$root" "$TOOLS/bin"
cd "$work"

# The system's package lists may be stale or absent, and only root can refresh them, so this
# keeps lists of its own. One source that cannot be reached need not stop the others.
with_apt() {
    mkdir -p lists/partial archives/partial
    set -- -qq -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o Debug::NoLocking=1 \
        -o "APT::Sandbox::User=$(id -un)"
    apt-get "$@" update || true
    apt-get "$@" install --download-only --reinstall --no-install-recommends --yes "$package" &&
        for archive in archives/*.deb; do dpkg-deb -x "$archive" "$root" || return; done
}

with_dnf() {
    dnf download --refresh --resolve --arch x86_64 --arch noarch "$package" &&
        for archive in ./*.rpm; do rpm2cpio "$archive" | (cd "$root" && cpio -id --quiet) || return; done
}

with_pacman() {
    pacman -Sp "$package" | xargs -n 1 curl -fsSLO &&
        for archive in ./*.pkg.tar.*; do tar -C "$root" -xf "$archive" || return; done
}

if command -v apt-get >/dev/null; then
    advice="sudo apt-get update && sudo apt-get install $package"
    with_apt || true
elif command -v dnf >/dev/null; then
    advice="sudo dnf install $package"
    with_dnf || true
elif command -v pacman >/dev/null; then
    advice="sudo pacman -Syu $package"
    with_pacman || true
else
    advice="your system's package manager"
fi
cd "$TOOLS"
rm -rf "$work"

if [ ! -x "$root/usr/bin/$program" ]; then
    echo "Could not fetch $package. Install it with: $advice"
    exit 1
fi
cat >"bin/$program" <<WRAPPER
#!/bin/sh
root="\${0%/*}/../$package"
export LD_LIBRARY_PATH="\$root/usr/lib/x86_64-linux-gnu:\$root/lib/x86_64-linux-gnu:\$root/usr/lib64:\$root/usr/lib"
exec "\$root/usr/bin/$program" "\$@"
WRAPPER
chmod +x "bin/$program"
