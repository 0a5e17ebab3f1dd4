#!/bin/sh
# install.sh ARCHIVE VERSION PREFIX LIBDIR
# Makes the libraries from the archive that cargo built, and installs them under $DESTDIR with the
# header and the pkg-config file.
set -eu
archive=$1 version=$2 prefix=$(realpath -ms "$3") libdir=$(realpath -ms "$4")
header=${0%/*}/connect4.h
soname=libconnect4.so.${version%%.*}
system_libraries="-lpthread -ldl -lm"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# One object, with just the code that the header's functions reach, and no other global symbol. So even
# the static library cannot clash with a program's names, or with another library written in Rust.
sed -n 's/^[a-z].*[ *]\(connect4_[a-z_]*\)(.*/\1/p' "$header" >"$work/exports"
# shellcheck disable=SC2046
ld --relocatable --gc-sections --force-group-allocation --strip-debug \
    $(sed 's/^/--require-defined=/' "$work/exports") "$archive" -o "$work/connect4.o"
# Stripping also drops the undefined symbols that only the discarded code used.
objcopy --keep-global-symbols="$work/exports" --strip-unneeded --remove-section='.llvm*' "$work/connect4.o"

ar rcsD "$work/libconnect4.a" "$work/connect4.o"
# shellcheck disable=SC2086
${CC:-cc} ${LDFLAGS:-} -shared -Wl,-soname,"$soname",-z,defs,-z,text,--as-needed "$work/connect4.o" \
    $system_libraries -o "$work/libconnect4.so"

escaped() { printf '%s\n' "$1" | sed 's/[ #"'\''\\]/\\&/g'; }
cat >"$work/connect4.pc" <<END
prefix=$(escaped "$prefix")
libdir=$(escaped "$libdir")
includedir=\${prefix}/include

Name: connect4
Description: An exact Connect Four solver, and opponents of any strength
Version: $version
Cflags: -I\${includedir}
Libs: -L\${libdir} -lconnect4
Libs.private: $system_libraries
END

libraries=${DESTDIR:-}$libdir
install -D -m 644 "$header" "${DESTDIR:-}$prefix/include/connect4.h"
install -D -m 644 "$work/connect4.pc" "$libraries/pkgconfig/connect4.pc"
install -m 644 "$work/libconnect4.a" "$libraries"
install "$work/libconnect4.so" "$libraries/libconnect4.so.$version"
ln -sf "libconnect4.so.$version" "$libraries/$soname"
ln -sf "$soname" "$libraries/libconnect4.so"
