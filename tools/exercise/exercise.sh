#!/bin/sh
# `make exercise`: lists the exercises, or writes the skeletons of those in NAME to FILE. It builds nothing.
set -eu
here=$(dirname "$0")
refuse() { printf '%s\n' "$1" >&2 && exit 1; }
tasks() { awk -f "$here/exercise.awk" "$here"/tasks/*.txt; }
[ -n "$NAME" ] || { tasks; exit; }

SYNTAX=$(printf %s "$SYNTAX" | tr A-Z a-z)
case $SYNTAX:$FILE in
    :*.[sS] | att:*.[sS] | 'at&t':*.[sS]) SYNTAX=att ;;
    att:* | 'at&t':*) refuse "AT&T syntax needs a FILE that ends in .s, such as FILE=mine.s." ;;
    nasm:*.[sS] | macros:*.[sS] | intel:*.[sS]) refuse "A FILE that ends in .s is for GNU as: name it .asm for NASM." ;;
    :* | nasm:* | intel:*) SYNTAX=nasm ;;
    macros:*) ;;
    *) refuse "SYNTAX is nasm, att or macros, not $SYNTAX." ;;
esac
case $SIZE:$CONNECT in
    [4-9][xX][4-9]:[3-9]) ;;
    *) refuse "SIZE is from 4x4 to 9x9 and CONNECT from 3 to 9, not $SIZE and $CONNECT." ;;
esac
[ "$SYNTAX" != macros ] || [ "$SIZE" = 7x6 ] || refuse "The macros fix ROWS and COLUMNS at 7x6: use SYNTAX=nasm."
skeleton=$(tasks)
[ ! -e "$FILE" ] || refuse "$FILE exists already: name another with FILE=, or remove it."
(set -C && printf '%s\n' "$skeleton" >"$FILE") 2>/dev/null || refuse "Cannot write $FILE: is its folder there, and yours?"
case $FILE in *[!A-Za-z0-9_./-]*) quoted="'$FILE'" ;; *) quoted=$FILE ;; esac
printf 'Wrote %s. Fill it in, then run: make check FILE=%s\n' "$FILE" "$quoted"
