//! How far long work has got, on standard error.

use super::flags::terminal_is_dumb;
use super::warn;
use crate::core::threads::{self, Stack};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal};
use std::time::Duration;

/// The waits between lines of a log double from the first to the last.
const FIRST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(120);

fn can_draw() -> bool {
    io::stderr().is_terminal() && !terminal_is_dumb()
}

/// Progress on standard error. It shows only on a terminal, and once the work has taken a while.
pub fn progress(total: Option<u64>, things: &str) -> ProgressBar {
    let template: String = match total {
        Some(_) => format!("{{bar:30}} {{pos}}/{{len}} {things}, {{elapsed}}, about {{eta}} left"),
        None => format!("{{pos}} {things} done, {{elapsed}}"),
    };
    let style = ProgressStyle::with_template(&template).expect("the template is valid").progress_chars("=> ");
    let bar: ProgressBar =
        ProgressBar::hidden().with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
    total.inspect(|&total| bar.set_length(total));
    if can_draw() {
        let unless_finished = bar.downgrade();
        let _ = threads::start(Stack::Usual, move || {
            std::thread::sleep(Duration::from_millis(500));
            let running = || unless_finished.upgrade().filter(|bar| !bar.is_finished());
            running().inspect(|bar| bar.set_draw_target(indicatif::ProgressDrawTarget::stderr()));
            // indicatif's own ticker panics if its thread cannot start.
            while running().inspect(ProgressBar::tick).is_some() {
                std::thread::sleep(Duration::from_millis(250));
            }
        });
    }
    bar
}

/// For work of hours: where a bar cannot be drawn, writes a line about it now and then.
pub fn log_where_undrawn(bar: &ProgressBar, line: fn(&ProgressBar) -> String) {
    if can_draw() {
        return;
    }
    let unless_finished = bar.downgrade();
    let _ = threads::start(Stack::Usual, move || {
        for wait in std::iter::successors(Some(FIRST_WAIT), |&wait| Some(LONGEST_WAIT.min(2 * wait))) {
            std::thread::sleep(wait);
            let Some(bar) = unless_finished.upgrade().filter(|bar| !bar.is_finished()) else { return };
            warn(&line(&bar));
        }
    });
}
