//! Runs the program on a real pseudo-terminal, and tests the prompt game there.

use crate::support::*;
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

pub struct Terminal {
    master: Box<dyn MasterPty>,
    child: Box<dyn Child>,
    keyboard: Box<dyn Write>,
    emulator: Arc<Mutex<vt100::Parser>>,
    state: PathBuf,
}

fn extent(characters: u16) -> std::num::NonZero<u16> {
    characters.try_into().unwrap()
}

impl Terminal {
    /// 80x24, with 256 colours and UTF-8 unless `variables` say otherwise.
    pub fn start(arguments: &str, variables: &[(&str, &str)], state: &Path) -> Self {
        Self::start_program(PROGRAM, &shlex::split(arguments).unwrap(), variables, state)
    }

    /// Runs a shell script in which `$0` is the program.
    pub fn start_script(script: &str, state: &Path) -> Self {
        Self::start_program("/bin/sh", &["-c", script, PROGRAM].map(String::from), &[], state)
    }

    pub fn start_program(
        program: &str,
        arguments: &[String],
        variables: &[(&str, &str)],
        state: &Path,
    ) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env_clear();
        command.env("XDG_STATE_HOME", state);
        for (name, value) in [("TERM", "xterm-256color"), ("LANG", "C.UTF-8")].iter().chain(variables) {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut display, emulator) = (
            pair.master.try_clone_reader().unwrap(),
            Arc::new(Mutex::new(vt100::Parser::new(extent(24), extent(80), 0))),
        );
        let shared = emulator.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 65536];
            while let Ok(length @ 1..) = display.read(&mut bytes) {
                shared.lock().unwrap().process(&bytes[..length]);
            }
        });
        Self {
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            emulator,
            state: state.into(),
        }
    }

    pub fn process(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Clicks the first character of this text, where it last appears.
    #[track_caller]
    pub fn click(&mut self, part: &str) {
        self.wait_for(part);
        let text = self.text();
        let before = &text[..text.rfind(part).unwrap()];
        let (row, column) =
            (before.matches('\n').count(), before.rsplit('\n').next().unwrap().chars().count());
        self.press(&format!("\x1b[<0;{};{}M", column + 1, row + 1));
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.emulator.lock().unwrap().screen_mut().set_size(extent(rows), extent(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn screen(&self) -> vt100::Screen {
        self.emulator.lock().unwrap().screen().clone()
    }

    pub fn text(&self) -> String {
        let screen = self.screen();
        screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn wait_for(&self, part: &str) {
        let started = Instant::now();
        let mut shown = String::new();
        wait_until(|| {
            shown = self.text() + &self.beside_board();
            shown.contains(part) || started.elapsed() > PATIENCE / 4
        });
        assert_has(&shown, part);
    }

    /// What stands beside a board of seven columns where the coach speaks, as one line.
    pub fn beside_board(&self) -> String {
        let rows =
            self.text().lines().map(|row| row.chars().skip(38).collect::<String>() + " ").collect::<String>();
        rows.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn has_colour(&self) -> bool {
        let (screen, plain) = (self.screen(), vt100::Color::Default);
        let mut cells = (0..24)
            .flat_map(|row| (0..80).map(move |column| (row, column)))
            .filter_map(|(row, column)| screen.cell(row, column));
        cells.any(|cell| cell.fgcolor() != plain || cell.bgcolor() != plain)
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }

    pub fn is_raw(&self) -> bool {
        let mut modes: libc::termios = unsafe { std::mem::zeroed() };
        assert_eq!(unsafe { libc::tcgetattr(self.master.as_raw_fd().unwrap(), &mut modes) }, 0);
        modes.c_lflag & (libc::ICANON | libc::ECHO) == 0
    }

    /// The moves of each autosaved game, sorted.
    pub fn saved_moves(&self) -> Vec<String> {
        let files = std::fs::read_dir(self.state.join("connect4")).into_iter().flatten().flatten();
        let games = files.filter(|file| file.file_name().to_string_lossy().starts_with("game-"));
        let texts: Vec<String> = games.map(|file| std::fs::read_to_string(file.path()).unwrap()).collect();
        let mut moves: Vec<String> = texts
            .iter()
            .flat_map(|text| text.lines())
            .filter_map(|line| Some(line.strip_prefix("moves:")?.trim().into()))
            .collect();
        moves.sort();
        moves
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn the_prompt_game_marks_and_colours_on_a_terminal() {
    let state = tempfile::tempdir().unwrap();
    for (variables, coloured) in
        [(&[][..], true), (&[("NO_COLOR", "1")], false), (&[("TERM", "dumb")], false)]
    {
        let mut terminal =
            Terminal::start("--name Ada --first human --moves 121212", variables, state.path());
        terminal.wait_for("Player 1 (X), Ada:\nEnter number coordinate:");
        terminal.wait_for("| X |[O]|");
        assert_eq!(terminal.has_colour(), coloured);
        terminal.press("1\n");
        terminal.wait_for("Congratulations, Ada! You win.");
        assert_eq!(terminal.text().matches("|*X*|").count(), 4);
    }
    Terminal::start("", &[], state.path()).wait_for("connect4 tui");
}

#[test]
fn a_state_directory_that_fails_only_warns() {
    let mut terminal = Terminal::start("--players 2 --name Ada --name Bo", &[], Path::new("/proc/nowhere"));
    terminal.press("4\n");
    terminal.wait_for("6   7\nWarning: could not save the game: No such file");
    terminal.press("4\nq\n");
    terminal.wait_for("Moves: 44\nWarning: could not save the game: No such file");
}

#[test]
fn the_gomoku_board_fits_80x24_with_its_numbers() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start("--game gomoku --name Ada --first human --delay 0", &[], state.path());
    terminal.press("15,15\n");
    terminal.wait_for(" .  X\nPlayer 1 (X), Ada:\nEnter row,col");
    for part in
        ["Computer chooses", "\n    1  2  3  4  5  6  7  8  9 10 11 12 13 14 15\n 1  . ", "\n15  . ", "[O]"]
    {
        assert_has(&terminal.text(), part);
    }
}
