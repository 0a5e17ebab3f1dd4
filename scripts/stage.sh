#!/bin/sh
# stage.sh BINARY PREFIX
# Lays out the program, and the manual pages and completions that it generates.
set -eu
binary=$1 prefix=$2
umask 022

completions() {
    mkdir -p "$prefix/share/$2"
    "$binary" completions "$1" >"$prefix/share/$2/$3"
}

install -D "$binary" "$prefix/bin/connect4"
mkdir -p "$prefix/share/man/man1"
"$binary" man "$prefix/share/man/man1"
completions bash bash-completion/completions connect4
completions zsh zsh/site-functions _connect4
completions fish fish/vendor_completions.d connect4.fish
