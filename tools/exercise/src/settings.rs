//! The variables of `make`, which arrive in the environment.

use crate::char_board::Variation;
use std::env;
use std::path::PathBuf;

pub const PUBLIC_SEED: &str = "1";

pub struct Settings {
    pub file: PathBuf,
    pub names: String,
    pub variation: Variation,
    pub seed: String,
    /// Whether the answers are other people's.
    pub grading: bool,
}

pub fn variable(name: &str) -> String {
    env::var_os(name).unwrap_or_default().to_string_lossy().into()
}

pub fn quoted(text: &str) -> String {
    shlex::try_quote(text).map_or(text.into(), String::from)
}

/// Someone else's text, with nothing left that could steer a terminal.
pub fn harmless(text: &str) -> String {
    let shown = |letter: char| match letter.is_control() && !"\n\t".contains(letter) {
        true => letter.escape_default().to_string(),
        false => letter.into(),
    };
    text.chars().map(shown).collect()
}

fn variation(size: &str, connect: &str) -> Option<Variation> {
    let digit = |text: &str, least: usize| text.parse().ok().filter(|number| (least..=9).contains(number));
    let (columns, rows) = size.split_once(['x', 'X'])?;
    Some(Variation { columns: digit(columns, 4)?, rows: digit(rows, 4)?, connect: digit(connect, 3)? })
}

impl Settings {
    pub fn read() -> Result<Self, String> {
        let (size, connect) = (variable("SIZE"), variable("CONNECT"));
        let refusal =
            || format!("SIZE is from 4x4 to 9x9 and CONNECT from 3 to 9, not {size} and {connect}.");
        Ok(Self {
            file: env::var_os("FILE").unwrap_or_default().into(),
            names: variable("NAME"),
            variation: variation(&size, &connect).ok_or_else(refusal)?,
            seed: variable("SEED"),
            grading: false,
        })
    }

    /// The same on every machine and with every compiler: FNV-1a.
    pub fn seed_number(&self) -> u64 {
        let seed: &str = if self.seed.is_empty() { PUBLIC_SEED } else { &self.seed };
        seed.bytes()
            .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }

    /// The command that takes this file, board and seed to another target.
    pub fn command(&self, target: &str) -> String {
        let mut command = format!("make {target} FILE={}", quoted(&self.file.to_string_lossy()));
        let Variation { columns, rows, connect } = self.variation;
        if self.variation != Variation::STANDARD {
            command += &format!(" SIZE={columns}x{rows} CONNECT={connect}");
        }
        if !self.seed.is_empty() {
            command += &format!(" SEED={}", quoted(&self.seed));
        }
        command
    }
}
