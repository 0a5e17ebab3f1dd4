//! Right answers, and a way to spoil them.

use crate::{ROOT, assert_has};
use std::fs;

/// The exercises that are procedures of the game, and the files with its own answers.
pub const ORIGINALS: [(&str, &str); 9] = [
    ("switch_turns", "board.asm"),
    ("empty_board", "board.asm"),
    ("bitboard_playable", "connect4/bitboard.asm"),
    ("standard_legal_moves", "connect4/standard.asm"),
    ("bitboard_drop", "connect4/bitboard.asm"),
    ("has_four", "connect4/bitboard.asm"),
    ("standard_winner", "connect4/standard.asm"),
    ("win_block_random", "connect4/win_block_random.asm"),
    ("count_bits", "connect4/bitboard.asm"),
];
pub const INCLUDES: &str = "%include \"include/prelude.inc\"\n%include \"games/connect4/standard.inc\"\n";

/// It keeps rdi across calls of a local label, which it may.
pub const HAS_FOUR_NASM: &str = "global my_has_four
my_has_four:
    xor eax, eax
    push rax
%macro LOOK 1
    mov ecx, %1
    call .look
%endmacro
    LOOK 1
    LOOK 7
    LOOK 8
    LOOK 9
    pop rcx
    test rax, rax
    setnz al
    movzx eax, al
    ret
.look:
    mov rdx, rdi
    shr rdx, cl
    and rdx, rdi
    mov rsi, rdx
    add ecx, ecx
    shr rsi, cl
    and rdx, rsi
    or rax, rdx
    ret
";

pub const HAS_FOUR_ATT: &str = r".globl my_has_four
my_has_four:
    movl $1, %eax
.irp step, 1, 7, 8, 9
    movq %rdi, %rdx
    shrq $\step, %rdx
    andq %rdi, %rdx
    movq %rdx, %rsi
    shrq $2 * \step, %rsi
    testq %rsi, %rdx
    jnz 1f
.endr
    xorl %eax, %eax
1:  ret
";

pub const COUNT_BITS_GNU_INTEL: &str = ".intel_syntax noprefix
.globl my_count_bits
my_count_bits:
    xor eax, eax
1:  shr rdi
    adc eax, 0
    test rdi, rdi
    jnz 1b
    ret
";

/// The game's own answer, with the macros, under the learner's name.
pub fn original(name: &str) -> String {
    let (_, file) = ORIGINALS.iter().find(|(found, _)| *found == name).unwrap();
    let source = fs::read_to_string(format!("{ROOT}/asm/games/{file}")).unwrap();
    let procedure = |opening: &str| {
        source
            .split_once(opening)
            .map(|(_, rest)| format!("{}ENDPROC\n", rest.split_once("ENDPROC").unwrap().0))
    };
    let helper = "PRIVATE columns_from_centre\n";
    let helper = procedure(helper).map_or(String::new(), |body| format!("{helper}{body}"));
    format!("{INCLUDES}{helper}PROC my_{name}\n{}", procedure(&format!("PROC {name}\n")).unwrap())
}

pub fn solution(file: &str) -> String {
    fs::read_to_string(format!("{ROOT}/tools/exercise/solutions/{file}")).unwrap()
}

/// Changes the first `right` that follows the start of this exercise's answer.
#[track_caller]
pub fn spoiled(source: &str, name: &str, right: &str, wrong: &str) -> String {
    let start =
        [format!("{name}:"), format!("my_{name}\n")].iter().find_map(|label| source.find(label)).unwrap();
    let (before, after) = source.split_at(start);
    assert_has(after, right);
    format!("{before}{}", after.replacen(right, wrong, 1))
}
