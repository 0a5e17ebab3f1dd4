//! The solver's track: right answers, wrong ones, and `make play`.

use crate::answers::{
    COUNT_BITS_GNU_INTEL, HAS_FOUR_ATT, HAS_FOUR_NASM, INCLUDES, ORIGINALS, original, solution, spoiled,
};
use crate::{assert_has, failing, make_with, passing};

fn spoiled_original(name: &str, right: &str, wrong: &str) -> String {
    spoiled(&original(name), name, right, wrong)
}

#[test]
fn answers_with_the_macros_pass_even_as_windows_saves_them() {
    let all = String::from_iter(ORIGINALS.map(|(name, _)| original(name)));
    let report = passing(&format!("\u{feff}{all}").replace('\n', "\r\n"), &[]);
    ORIGINALS.iter().for_each(|(name, _)| assert_has(&report, &format!("my_{name} is right on all")));
    for measures in report.lines().filter(|line| line.starts_with("  It has")) {
        let sizes = Vec::from_iter(measures.split("has ").skip(1).map(|rest| rest.split(' ').next()));
        assert_eq!(sizes[0], sizes[1], "{report}");
    }
}

#[test]
fn plain_answers_pass_in_each_syntax() {
    for source in [HAS_FOUR_NASM, HAS_FOUR_ATT, COUNT_BITS_GNU_INTEL, &HAS_FOUR_ATT.replace('\n', "\r\n")] {
        assert_has(&passing(source, &[]), " is right on all");
    }
}

#[test]
fn our_searches_visit_the_nodes_that_the_tasks_describe() {
    let report = passing(&solution("solver.asm"), &[]);
    assert_eq!(report.matches(" is right on all").count(), 5, "{report}");
    let searches = Vec::from_iter(
        report.lines().filter_map(|line| line.strip_prefix("  It ")).filter(|line| line.contains("nodes")),
    );
    assert_eq!(searches.len(), 3);
    for (own, reference) in searches.iter().map(|line| line.split_once("; the reference ").unwrap()) {
        assert_eq!(format!("{own}."), reference);
    }
}

#[test]
fn an_idle_loop_passes_and_shows_in_the_time() {
    let idle =
        spoiled(COUNT_BITS_GNU_INTEL, "count_bits", "xor eax, eax", "mov eax, 200000\n2: dec eax\njnz 2b");
    assert_has(&passing(&idle, &[]), " µs a call; the reference has");
}

#[test]
fn a_wrong_answer_gets_its_first_failing_board_drawn() {
    let report = failing(&spoiled_original("has_four", "LOOK_ALONG STEP_RIGHT", ""), &[]);
    assert_has(
        &report,
        "  .  .  .  X  X  X  X\n  0  1  2  3  4  5  6\nmy_has_four returned 0, but the answer is 1.",
    );
    assert_has(&report, "Step through it with: make debug FILE='/");
}

#[test]
fn rare_mistakes_are_found() {
    for (name, right, wrong, fault) in [
        ("standard_winner", "je      .board_full", "", "returned 0 (PLAYING), but the answer is 3 (DRAWN)"),
        ("bitboard_playable", "and     rax, rdx", "", "the answer\n  .  .  .  .  .  .  .  .        .  ."),
        ("bitboard_drop", "jz      .column_full", "", "left Bitboards.mine as"),
        ("standard_legal_moves", "je      .column_full", "", "listed [0, 1, 2, 3, 4, 5, 6], but"),
        (
            "standard_legal_moves",
            "RETURN",
            "inc dword [board + Board.plies]\nRETURN",
            "changed a const board",
        ),
        ("empty_board", "ecx, Board_size", "ecx, Board_size - 16", "of Board.state as 85"),
        ("empty_board", "GAME    set_up, board", "", "call Game.set_up once"),
        ("win_block_random", "bitboard_wins, theirs, mine", "bitboard_wins, mine, theirs", "listed [0, 1, 2"),
    ] {
        assert_has(&failing(&spoiled_original(name, right, wrong), &[]), fault);
    }
}

#[test]
fn an_instruction_of_the_wrong_width_is_found() {
    for (width, fault) in
        [("byte", "Board.plies as 0, but the answer is 256"), ("qword", "Board.outcome as 1")]
    {
        assert_has(
            &failing(
                &format!("my_switch_turns: xor dword [rdi + 20], 1\nadd {width} [rdi + 24], 1\nret"),
                &[],
            ),
            fault,
        );
    }
}

#[test]
fn a_search_must_do_what_its_exercise_teaches() {
    for (name, right, wrong, fault) in [
        ("count_positions", "jnz     .counted", "", "but the answer is"),
        ("negamax", "inc     qword [r13]", "", "did not add to *nodes"),
        ("negamax", "inc     qword [r13]", "inc dword [r13]", "It is a qword"),
        ("alpha_beta", "mov     ecx, r13d\n    neg     ecx", "mov ecx, 50", "nodes"),
        ("transposition_table", "mov     [rax], rcx", "", "has every score right, but visited"),
        ("transposition_table", "jne     .search", "", "but the"),
    ] {
        assert_has(
            &failing(&spoiled(&solution("solver.asm"), name, right, wrong), &[&format!("NAME={name}")]),
            fault,
        );
    }
    assert_has(
        &failing(&HAS_FOUR_NASM.replace("my_has_four", "my_has_four_avx2"), &[]),
        "uses no ymm register",
    );
}

#[test]
fn the_games_own_answer_cannot_be_borrowed() {
    for (name, code, fault) in [
        ("has_four", "INVOKE has_four, rdi", "called c4_has_four at"),
        ("has_four", "extern c4_has_four\npop rbp\njmp c4_has_four", "called c4_has_four at"),
        ("has_four", "INVOKE bitboard_fours, rdi", "which this exercise may not call"),
        ("standard_winner", "GAME outcome, rdi", "called the game's own standard_winner"),
    ] {
        assert_has(
            &failing(&format!("{INCLUDES}PROC my_{name}\nENTER_FRAME\n{code}\nRETURN\nENDPROC\n"), &[]),
            fault,
        );
    }
}

#[test]
fn a_passing_answer_is_the_one_that_plays() {
    let first_column = |answer: &str| {
        let arguments = ["play", "ARGS=--name Ada --first computer --seed 1"];
        let (played, game) = make_with(answer, &arguments, "q\n");
        let column = game.split_once("Computer chooses column ").map(|(_, rest)| rest.as_bytes()[0] - b'1');
        assert_eq!(played, column.is_some(), "{game}");
        column
    };
    // The same seed draws the same place in the list, so a list that is turned by one shows.
    let listing = |order: &str| original("win_block_random").replace("3, 2, 4, 1, 5, 0, 6", order);
    let plain = first_column(&listing("0, 1, 2, 3, 4, 5, 6")).unwrap();
    let others = String::from_iter(
        ORIGINALS.iter().filter(|(name, _)| *name != "win_block_random").map(|(name, _)| original(name)),
    );
    assert_eq!(first_column(&(listing("1, 2, 3, 4, 5, 6, 0") + &others)), Some((plain + 1) % 7));
    assert_eq!(first_column(&listing("0, 1, 2")), None);
}

#[test]
fn a_private_answer_may_use_the_games_table() {
    let answer = "PRIVATE my_standard_legal_moves
        KEEP board, rbx\nKEEP moves, r12\nKEEP column, r13\nKEEP count, r14\nENTER_FRAME
        mov board, rdi\nmov moves, rsi\nxor column, column\nxor count, count
        .next:\nGAME refusal, board, column\ntest rax, rax\njnz .full\nmov [moves + count * 2], column.w\ninc count
        .full: inc column\ncmp column, COLUMNS\njb .next\nmov eax, count.d\nRETURN\nENDPROC";
    assert_has(&passing(&format!("{INCLUDES}{answer}"), &[]), "my_standard_legal_moves is right");
}
