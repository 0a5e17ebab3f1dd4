//! `make debug` and its helper.

use crate::answers::{HAS_FOUR_ATT, original, solution, spoiled};
use crate::{assert_has, make, make_with};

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

fn debug_answer(source: &str, arguments: &[&str], commands: &str) -> String {
    let (_, printed) = make_with(source, &[&["debug"], arguments].concat(), &format!("{commands}\nquit\n"));
    assert!(!printed.contains("Python Exception"), "{printed}");
    printed
}

#[test]
#[ignore = "needs gdb"]
fn an_answer_stops_on_its_first_line_with_the_board_that_it_fails() {
    let printed =
        debug_answer(&HAS_FOUR_ATT.replace("1, 7, 8, 9", "7, 8, 9"), &[], "board $rdi\ninfo signals SIGSYS");
    assert_has(&printed, "my_answer.s:3\n3\t    movl $1, %eax\n");
    assert_has(&printed, &format!("{}  0  1", "  .  .  .  .  .  .  #\n".repeat(4)));

    let never_full = spoiled(&original("standard_winner"), "standard_winner", "je      .board_full", "");
    let printed = debug_answer(&never_full, &[], "fields Board.plies $rdi\nboard $rdi");
    ["ENTER_FRAME\n", "(gdb) 42\n", "Board: X to move\n"].iter().for_each(|part| assert_has(&printed, part));
}

#[test]
#[ignore = "needs gdb"]
fn an_answer_can_be_stepped_through_and_run_again() {
    let source = spoiled(&solution("game.asm"), "human_move", "mov     edx, r12d", "mov edx, 'Q'");
    let commands =
        "next 6\nbreak drop_piece\ncontinue\nbt\nfinish\nboard $rbx\nrun\ncontinue\ndelete\ncontinue";
    let printed = debug_answer(&source, &["NAME=human_move"], commands);
    for part in [
        "Column: 1\n",
        "mov     r13d, eax\n",
        " in my_human_move () at",
        "  Q  .  .  .  .  .  .\n  0  1  2  3  4  5  6\n(gdb)",
        "exited normally",
    ] {
        assert_has(&printed, part);
    }
    assert!(!printed.contains("??"), "{printed}");
}
