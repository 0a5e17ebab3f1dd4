//! `make debug` and its helper.

use crate::{assert_has, make};

/// What gdb prints for these commands, after running the game to a breakpoint.
fn debug(flags: &str, breakpoint: &str, commands: &[&str]) -> String {
    let (_, printed) = make(
        &["debug", &format!("ARGS={flags}")],
        &format!(
            "break {breakpoint}\nshow args\nrun {flags} </dev/null >/dev/null\n{}\nkill\nquit\n",
            commands.join("\n")
        ),
    );
    assert_has(&printed, "when it is started is \"--players 0");
    assert!(!printed.contains("Python Exception"), "{printed}");
    printed
}

const AFTER_445: &str = "  .  .  .  O  .  .  .\n  .  .  .  X  X  .  .\n  0  1  2  3  4  5  6\n";

#[test]
#[ignore = "needs gdb"]
fn a_backtrace_names_procedures_all_the_way_to_main() {
    let printed = debug("--players 0", "find_winner", &["bt"]);
    for frame in
        ["find_winner () at", "asm/games/board.asm:", "play_game () at", "drive_game () at", "main ("]
    {
        assert_has(&printed, frame);
    }
}

#[test]
#[ignore = "needs gdb"]
fn board_draws_whatever_is_behind_a_register() {
    let commands = [
        "board $rdi",
        "break bitboard_drop",
        "continue",
        "board $rdi",
        "board *(long*)$rdi",
        "board 0x1000000 1",
        "board 0x40",
    ];
    let printed = debug("--players 0 --moves 445", "win_block_random", &commands);
    let empty = |rows: usize| "  .  .  .  .  .  .  .\n".repeat(rows);
    assert_has(&printed, &format!("Board: O to move\n{}{AFTER_445}", empty(4)));
    assert_has(&printed, &format!("Bitboards: mine is O, theirs is X\n{}{AFTER_445}", empty(4)));
    assert_has(&printed, &format!("Bitboard 0x2000000\n{}  .  .  .  #  .  .  .\n{}", empty(4), empty(1)));
    assert_has(&printed, "  O  .  .  X  .  .  .\n  0");
    assert_has(&printed, "Bitboard 0x40\n  .  .  .  .  .  .  .  .\n  #  .");
}

#[test]
#[ignore = "needs gdb"]
fn board_draws_every_game() {
    for (flags, drawn) in [
        ("--size 5x4 --moves 125", "  .  .  .  .  .\n  X  O  .  .  X\n  0  1  2  3  4\n"),
        ("--game tictactoe --size 3 --moves '1,3 3,1'", "  .  .  X\n  .  .  .\n  O  .  .\n"),
        ("--game atoms --moves '1,1 3,1 1,1'", "O to move\n 2X  . 1O  ."),
        ("--game inkwar --moves '1,2 1,4'", "X to move\n  .  X  .  O  ."),
    ] {
        assert_has(&debug(&format!("--players 0 {flags}"), "display_board", &["board $rdi"]), drawn);
    }
}

#[test]
#[ignore = "needs gdb"]
fn fields_prints_structures_by_name() {
    let commands = [
        "fields Session $rdi",
        "fields Session.board.plies $rdi",
        "fields Game *(long*)$rdi",
        "fields Board.colour $rdi",
        "fields Board 0",
        "fields Bored $rdi",
    ];
    let printed = debug("--players 0 --moves 445", "session_choose", &commands);
    for part in [
        "c4_connect4_standard_game\n",
        "+8     width = 7\n",
        "last_cell = -1\n",
        "name = b'Computer",
        "moves = [3, 3, 4, 0,",
        "(gdb) 3\n",
        "title = 'Connect Four'\n",
        "c4_win_block_random\n",
        "Board has no field called colour.",
        "Cannot access memory at address 0x0",
        "Bitboards, Board,",
    ] {
        assert_has(&printed, part);
    }
}
