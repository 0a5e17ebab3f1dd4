#!/bin/sh
# screenshot.sh BINARY OUTPUT
# Runs the analysis board in a tmux of its own, and draws what is on the screen.
set -eu
binary=$1 output=$2 columns=110 rows=36
state=$(mktemp -d)
terminal() { tmux -u -f /dev/null -S "$state/tmux" "$@"; }
trap 'terminal kill-server; rm -rf "$state"' EXIT

terminal new-session -d -x $columns -y $rows \
    env -u NO_COLOR LC_ALL=C.UTF-8 TERM=tmux-256color XDG_STATE_HOME="$state" \
    "$binary" tui --analyze 434447442222326616666173327577755511551133
sleep 2
terminal send-keys m t
sleep 2
terminal capture-pane -e -p -N | python3 "$(dirname "$0")/render_capture.py" "$output" $columns
