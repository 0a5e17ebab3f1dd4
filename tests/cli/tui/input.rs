//! Input that arrives all at once is acted on without waiting for more.

use super::*;

#[test]
fn a_key_that_comes_with_a_resize_is_played() {
    let (mut terminal, _state) = start("--players 2", &[]);
    for round in 0..100 {
        terminal.resize(80 + round % 2, 24);
        terminal.press("4");
        terminal.wait_for("Player 2 (O) to move");
        terminal.resize(82, 24);
        terminal.press("u");
        terminal.wait_for("(X) to move");
    }
}

#[test]
fn a_key_behind_a_burst_of_mouse_moves_is_played() {
    let (mut terminal, _state) = start("--players 2", &[]);
    terminal.press(&format!("{}4", "\x1b[<35;1;1M".repeat(300)));
    terminal.wait_for("Player 2 (O) to move");
}
