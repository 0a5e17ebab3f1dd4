//! Signals: which ones end the program, which stay ignored, and what each leaves behind.

use crate::support::*;
use crate::terminal::Terminal;
use libc::{
    SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGIO, SIGPROF, SIGPWR, SIGQUIT, SIGRTMAX,
    SIGRTMIN, SIGSEGV, SIGSTKFLT, SIGSYS, SIGTERM, SIGTRAP, SIGTSTP, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU,
    strsignal,
};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use std::io::Read;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;
use tempfile::tempdir;

const GAME: &str = "\"$0\" tui --players 2 --no-animation";

fn assert_given_back(terminal: &Terminal) {
    wait_until(|| !terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
    assert_eq!(terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

/// `T` if it is stopped, and `Z` if it has ended, whether or not its parent has noticed.
fn state_of(process: u32) -> char {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or(") Z".into());
    status.rsplit_once(") ").unwrap().1.chars().next().unwrap()
}

#[test]
fn every_fatal_signal_restores_the_terminal_and_is_the_cause_of_death() {
    let from_outside = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF];
    let rarer = [SIGXCPU, SIGIO, SIGPWR, SIGSTKFLT, SIGRTMIN(), SIGRTMAX()];
    let faults = [SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS, SIGABRT];
    for sent in [&from_outside[..], &rarer, &faults].concat() {
        let state = tempdir().unwrap();
        let mut terminal = Terminal::start_script(&format!("ulimit -c 0; exec {GAME}"), state.path());
        terminal.wait_for("? keys");
        signal(terminal.process(), sent);
        let name = unsafe { std::ffi::CStr::from_ptr(strsignal(sent)) }.to_str().unwrap().to_owned();
        assert_eq!(terminal.wait_for_exit().signal(), Some(name.as_str()));
        assert_given_back(&terminal);
        assert!(!terminal.is_raw(), "signal {sent}");
    }
}

#[test]
fn the_full_screen_game_leaves_ignored_signals_ignored() {
    let state = tempdir().unwrap();
    let mut terminal =
        Terminal::start_script(&format!("trap '' HUP INT TERM TSTP; exec {GAME}"), state.path());
    terminal.wait_for("? keys");
    [SIGHUP, SIGINT, SIGTERM, SIGTSTP].into_iter().for_each(|sent| signal(terminal.process(), sent));
    terminal.press("\x1a4");
    terminal.wait_for("Player 2 (O) to move");
    terminal.press("q");
    assert!(terminal.wait_for_exit().success());
}

#[test]
fn solve_dies_of_an_interrupt_unless_that_was_ignored() {
    for (action, cause) in [(libc::SIG_IGN, SIGTERM), (libc::SIG_DFL, SIGINT)] {
        let (file, mut solve) = (tempfile::NamedTempFile::new().unwrap(), command("solve"));
        unsafe {
            solve.pre_exec(move || {
                libc::signal(SIGINT, action);
                Ok(())
            })
        };
        let mut solver = solve.stdin(Stdio::piped()).stdout(file.reopen().unwrap()).spawn().unwrap();
        let (mut input, mut answers) = (solver.stdin.take().unwrap(), String::new());
        let mut ask = || {
            std::io::Write::write_all(&mut input, b"4455\n").unwrap();
            answers += "4455 18\n";
            wait_until(|| std::fs::read_to_string(&file).unwrap() == answers);
        };
        ask();
        signal(solver.id(), SIGINT);
        if cause == SIGTERM {
            ask();
            signal(solver.id(), SIGTERM);
        }
        assert_eq!(solver.wait().unwrap().signal(), Some(cause));
    }
}

#[test]
fn a_suspended_game_can_be_continued_or_killed_from_the_shell() {
    for commands in ["kill %1", "bg; wait; kill %1", "kill -HUP %1"] {
        let state = tempdir().unwrap();
        let variables = [("PROGRAM", PROGRAM), ("PS1", "ready> "), ("HISTFILE", "")];
        let mut shell = Terminal::start_program("/bin/bash", &["--norc".into()], &variables, state.path());
        shell.press("$PROGRAM tui --players 2 --no-animation\n");
        shell.wait_for("? keys");
        shell.press("\x1a");
        shell.wait_for("Stopped");
        assert_given_back(&shell);
        shell.press("echo game=$(jobs -p)=$((6 * 7)); fg\n");
        shell.wait_for("? keys");
        shell.press("4");
        shell.wait_for("Player 2 (O) to move");
        shell.press("\x1a");
        shell.wait_for("=42");
        let game: u32 =
            shell.text().rsplit("game=").next().unwrap().split('=').next().unwrap().parse().unwrap();
        wait_until(|| state_of(game) == 'T');
        shell.press(&format!("{commands}\n"));
        wait_until(|| state_of(game) == 'Z');
        assert_given_back(&shell);
    }
}

#[test]
fn the_game_ends_when_its_terminal_closes_without_a_hangup_signal() {
    let (state, pair) = (tempdir().unwrap(), native_pty_system().openpty(PtySize::default()).unwrap());
    let mut command = CommandBuilder::new("/bin/sh");
    command.args(["-c", &format!("trap '' HUP; exec {GAME}"), PROGRAM]);
    command.env("XDG_STATE_HOME", state.path());
    command.env("TERM", "xterm");
    let mut game = pair.slave.spawn_command(command).unwrap();
    let (mut display, mut seen) = (pair.master.try_clone_reader().unwrap(), String::new());
    drop(pair.slave);
    while !seen.contains("keys") {
        let mut byte = [0];
        display.read_exact(&mut byte).unwrap();
        seen.push(byte[0].into());
    }
    drop((display, pair.master));
    wait_until(|| game.try_wait().unwrap().is_some());
}
