/* Holds the installed library to what its header says. It prints each check that fails. */
#define _POSIX_C_SOURCE 200809L
#include <connect4.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#define DRAWN_GAME "521672333317473224536775225464456641571161"

static int failures;

static void expect(int holds, const char *claim, int line) {
    if (!holds) {
        printf("line %d: %s (last error: %s)\n", line, claim, connect4_last_error());
        failures++;
    }
}

#define EXPECT(claim) expect(claim, #claim, __LINE__)
#define OK(call) EXPECT((call) == CONNECT4_OK)
#define FAILS(call, status, words) EXPECT((call) == CONNECT4_##status && strstr(connect4_last_error(), words))
#define REFUSES_NULL(call, name) FAILS(call, NULL_POINTER, "`" name "`")

static connect4_position *parsed(const char *text, int width, int height, int connect) {
    connect4_position *position;
    OK(connect4_position_parse(text, width, height, connect, &position));
    return position;
}

static connect4_position_info info_of(const connect4_position *position) {
    connect4_position_info info;
    OK(connect4_position_describe(position, &info));
    return info;
}

static void positions_are_played_copied_and_mirrored(void) {
    connect4_position *position, *copy, *mirrored = parsed("777777", 7, 6, 4), *won = parsed("1212121", 7, 6, 4);
    OK(connect4_position_new(7, 6, 4, &position));
    OK(connect4_position_copy(position, &copy));
    for (int stone = 0; stone < 6; stone++) OK(connect4_position_play(position, 0));
    FAILS(connect4_position_play(position, 0), ILLEGAL_MOVE, "full");
    FAILS(connect4_position_play(position, 7), ILLEGAL_MOVE, "no column");
    FAILS(connect4_position_play(position, -1), ILLEGAL_MOVE, "-1");
    FAILS(connect4_position_play(won, 3), ILLEGAL_MOVE, "over");

    connect4_position_info info = info_of(position);
    EXPECT(info.width == 7 && info.height == 6 && info.connect == 4 && info.stones == 6);
    EXPECT(info.to_move == CONNECT4_X && info.winner == CONNECT4_NOBODY && !info.is_over);
    EXPECT(info.legal_moves == 0x7e && info.key_high == 0 && info.key_low != info_of(mirrored).key_low);
    OK(connect4_position_mirror(position));
    EXPECT(info_of(position).key_low == info_of(mirrored).key_low && info_of(copy).stones == 0);
    info = info_of(won);
    EXPECT(info.to_move == CONNECT4_O && info.winner == CONNECT4_X && info.is_over == 1 && !info.legal_moves);

    connect4_position *all[] = {position, copy, mirrored, won, NULL};
    for (int index = 0; index < 5; index++) connect4_position_free(all[index]);
}

/* Also shows that the header's limits are those of the library, and its buffer sizes enough. */
static void every_board_goes_through_cells_and_a_drawing(void) {
    for (int width = -1; width <= CONNECT4_MAX_COLUMNS + 1; width++) {
        for (int height = -1; height <= 17; height++) {
            connect4_position *position, *again;
            int exists = width >= 4 && width <= 16 && height >= 4 && height <= 16 && width * (height + 1) <= 128;
            connect4_status status = connect4_position_new(width, height, 4, &position);
            EXPECT(exists ? status == CONNECT4_OK : status == CONNECT4_INVALID_POSITION && !position);
            if (!exists) continue;
            OK(connect4_position_play(position, width - 1));
            OK(connect4_position_play(position, width - 1));
            connect4_position_info info = info_of(position);
            EXPECT((info.key_high != 0) == ((width - 1) * (height + 1) + 2 >= 64));

            uint8_t cells[CONNECT4_MAX_CELLS];
            OK(connect4_position_cells(position, cells, sizeof cells));
            EXPECT(cells[0] == CONNECT4_NOBODY && cells[width - 1] == CONNECT4_X);
            EXPECT(cells[2 * width - 1] == CONNECT4_O);
            OK(connect4_position_from_cells(cells, width, height, 4, &again));
            EXPECT(info_of(again).key_low == info.key_low && info_of(again).key_high == info.key_high);
            connect4_position_free(again);

            char drawing[CONNECT4_DRAWING_SIZE];
            OK(connect4_position_draw(position, drawing, sizeof drawing));
            again = parsed(drawing, width, height, 4);
            EXPECT(info_of(again).key_low == info.key_low && info_of(again).key_high == info.key_high);
            connect4_position_free(again);
            connect4_position_free(position);
        }
    }
}

static void a_small_buffer_is_left_alone(void) {
    connect4_position *position = parsed("1", 4, 4, 3);
    char text[33] = "untouched";
    FAILS(connect4_position_draw(position, text, 31), INVALID_ARGUMENT, "needs 32");
    FAILS(connect4_position_cells(position, (uint8_t *)text, 15), INVALID_ARGUMENT, "needs 16");
    EXPECT(!strcmp(text, "untouched"));
    text[32] = '!';
    OK(connect4_position_draw(position, text, 32));
    EXPECT(!strcmp(text, ". . . .\n. . . .\n. . . .\nX . . .") && text[32] == '!');
    connect4_position_free(position);
}

static void illegal_boards_are_refused(void) {
    const uint8_t floating[16] = {0, 0, 0, 0, 1}, uneven[16] = {1, 1}, unknown[16] = {1, 0, 255};
    const uint8_t swapped[16] = {2, 0, 0, 0, 1}, both_won[16] = {1, 1, 1, 0, 2, 2, 2};
    connect4_position *position = (connect4_position *)&position;
    FAILS(connect4_position_from_cells(floating, 4, 4, 3, &position), INVALID_POSITION, "float");
    EXPECT(position == NULL);
    FAILS(connect4_position_from_cells(uneven, 4, 4, 3, &position), INVALID_POSITION, "count");
    FAILS(connect4_position_from_cells(unknown, 4, 4, 3, &position), INVALID_POSITION, "`cells[2]` is 255");
    FAILS(connect4_position_from_cells(swapped, 4, 4, 3, &position), INVALID_POSITION, "order");
    FAILS(connect4_position_from_cells(both_won, 4, 4, 3, &position), INVALID_POSITION, "winning line");
    FAILS(connect4_position_from_cells(uneven, INT_MAX, INT_MIN, 3, &position), INVALID_POSITION, "16");
    FAILS(connect4_position_new(16, 16, 4, &position), INVALID_POSITION, "too large");
    FAILS(connect4_position_new(7, 6, 8, &position), INVALID_POSITION, "7");
    FAILS(connect4_position_parse("448", 7, 6, 4, &position), ILLEGAL_MOVE, "move 3");
    FAILS(connect4_position_parse("4\xff", 7, 6, 4, &position), ILLEGAL_MOVE, "move 2");
}

static void scores_are_the_same_singly_and_in_batches(connect4_solver *solver) {
    enum { COUNT = 5 };
    connect4_position *positions[COUNT] = {
        parsed("4455", 7, 6, 4),     parsed("3", 5, 4, 3),         parsed("444444", 7, 6, 4),
        parsed(DRAWN_GAME, 7, 6, 4), parsed("1212121", 7, 6, 4),
    };
    int32_t scores[COUNT], signs[COUNT], score = 99;
    connect4_analysis analyses[COUNT], analysis;
    OK(connect4_solve_batch(solver, positions, COUNT, 0, scores));
    OK(connect4_solve_batch(solver, positions, COUNT, CONNECT4_WEAK, signs));
    OK(connect4_analyze_batch(solver, positions, COUNT, 0, analyses));
    connect4_progress progress;
    OK(connect4_solver_progress(solver, &progress));
    EXPECT(progress.done == COUNT && progress.total == COUNT && progress.nodes > 0);

    EXPECT(scores[0] == 18 && scores[1] < 0 && scores[3] == 0 && scores[4] == -18);
    EXPECT(analyses[0].best_moves == (1 << 2 | 1 << 5) && analyses[0].columns[5] == 18);
    EXPECT(analyses[1].columns[4] != CONNECT4_NO_SCORE && analyses[1].columns[5] == CONNECT4_NO_SCORE);
    EXPECT(analyses[2].columns[3] == CONNECT4_NO_SCORE);
    EXPECT(analyses[4].best_moves == 0 && analyses[4].columns[3] == CONNECT4_NO_SCORE);
    FAILS(connect4_solve(solver, positions[4], 0, &score), GAME_OVER, "over");
    FAILS(connect4_analyze(solver, positions[4], 0, &analysis), GAME_OVER, "over");
    EXPECT(score == 99);
    for (int index = 0; index < COUNT; index++) {
        EXPECT(analyses[index].score == scores[index]);
        EXPECT(signs[index] == (scores[index] > 0) - (scores[index] < 0));
        if (info_of(positions[index]).winner == CONNECT4_NOBODY) {
            EXPECT(!connect4_solve(solver, positions[index], 0, &score) && score == scores[index]);
            EXPECT(!connect4_solve(solver, positions[index], CONNECT4_WEAK, &score) && score == signs[index]);
            OK(connect4_analyze(solver, positions[index], 0, &analysis));
            EXPECT(!memcmp(&analysis, &analyses[index], sizeof analysis));
        }
    }
    OK(connect4_analyze(solver, positions[0], CONNECT4_WEAK, &analysis));
    EXPECT(analysis.score == 1 && analysis.columns[0] == -1 && analysis.best_moves == 0x3c);
    OK(connect4_solve_batch(solver, NULL, 0, 0, NULL));
    OK(connect4_analyze_batch(solver, NULL, 0, 0, NULL));
    for (int index = 0; index < COUNT; index++) connect4_position_free(positions[index]);
}

static void levels_play_by_name_or_rating(connect4_solver *solver) {
    connect4_position *must_block = parsed("12131", 7, 6, 4), *wide = parsed("", 9, 7, 4);
    connect4_position *full = parsed(DRAWN_GAME, 7, 6, 4);
    int column, again, rating, weaker = -1, count = 0;
    for (const char *name; (name = connect4_level_name(count)); count++, weaker = rating) {
        EXPECT(!connect4_level_rating(name, &rating) && rating >= weaker);
        EXPECT(!connect4_choose_move(solver, must_block, name, 1, &column) && (count == 0 || column == 0));
    }
    EXPECT(count > 2 && !strcmp(connect4_level_name(count - 1), "perfect") && !connect4_level_name(-1));
    EXPECT(!connect4_level_rating("1500", &rating) && rating == 1500);
    EXPECT(!connect4_choose_move(solver, must_block, "1500", 7, &column) && column == 0);

    unsigned seen = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        OK(connect4_choose_move(solver, wide, "random", seed << 32, &column));
        EXPECT(!connect4_choose_move(solver, wide, "random", seed << 32, &again) && again == column);
        seen |= 1u << column;
    }
    EXPECT(seen == 0x1ff);
    FAILS(connect4_level_rating("hardest", &rating), INVALID_ARGUMENT, "expert");
    FAILS(connect4_choose_move(solver, wide, "1500", 0, &column), INVALID_ARGUMENT, "9x7");
    FAILS(connect4_choose_move(solver, full, "hard", 0, &column), GAME_OVER, "over");
    connect4_position_free(must_block);
    connect4_position_free(wide);
    connect4_position_free(full);
}

static void options_are_checked(connect4_solver *solver) {
    connect4_solver *other = solver;
    connect4_position *position = parsed("444441353", 7, 6, 4);
    int32_t score;
    FAILS(connect4_solver_new(-1, 0, 0, &other), INVALID_ARGUMENT, "`threads` is -1");
    EXPECT(other == NULL);
    FAILS(connect4_solver_new(257, 0, 0, &other), INVALID_ARGUMENT, "256");
    FAILS(connect4_solver_new(1, INT_MAX, 0, &other), INVALID_ARGUMENT, "MiB");
    FAILS(connect4_solver_new(1, 1, CONNECT4_WEAK, &other), INVALID_ARGUMENT, "CONNECT4_NO_BOOK");
    FAILS(connect4_solve(solver, position, CONNECT4_NO_BOOK, &score), INVALID_ARGUMENT, "CONNECT4_WEAK");
    FAILS(connect4_solve_batch(solver, &position, (size_t)-1, 0, &score), INVALID_ARGUMENT, "cannot have");
    for (uint32_t flags = 0; flags <= CONNECT4_NO_BOOK; flags++) {
        connect4_progress progress;
        OK(connect4_solver_new(1, 8, flags, &other));
        OK(connect4_solve(other, position, CONNECT4_WEAK, &score));
        EXPECT(!connect4_solver_progress(other, &progress) && (progress.nodes == 0) == (flags == 0));
        connect4_solver_free(other);
    }
    connect4_position_free(position);
}

static void null_pointers_are_named(connect4_solver *solver) {
    connect4_position *position = parsed("4455", 7, 6, 4), *made, *batch[] = {position, NULL};
    connect4_position_info info;
    connect4_analysis analyses[2];
    connect4_progress progress;
    uint8_t cells[42] = {0};
    char text[84];
    int32_t scores[2];
    int figure;
    REFUSES_NULL(connect4_position_new(7, 6, 4, NULL), "position");
    REFUSES_NULL(connect4_position_parse(NULL, 7, 6, 4, &made), "text");
    REFUSES_NULL(connect4_position_parse("", 7, 6, 4, NULL), "position");
    REFUSES_NULL(connect4_position_from_cells(NULL, 7, 6, 4, &made), "cells");
    REFUSES_NULL(connect4_position_from_cells(cells, 7, 6, 4, NULL), "position");
    REFUSES_NULL(connect4_position_copy(NULL, &made), "position");
    REFUSES_NULL(connect4_position_copy(position, NULL), "copy");
    REFUSES_NULL(connect4_position_play(NULL, 0), "position");
    REFUSES_NULL(connect4_position_mirror(NULL), "position");
    REFUSES_NULL(connect4_position_describe(NULL, &info), "position");
    REFUSES_NULL(connect4_position_describe(position, NULL), "info");
    REFUSES_NULL(connect4_position_cells(NULL, cells, sizeof cells), "position");
    REFUSES_NULL(connect4_position_cells(position, NULL, sizeof cells), "cells");
    REFUSES_NULL(connect4_position_draw(NULL, text, sizeof text), "position");
    REFUSES_NULL(connect4_position_draw(position, NULL, sizeof text), "text");
    REFUSES_NULL(connect4_solver_new(1, 1, 0, NULL), "solver");
    REFUSES_NULL(connect4_solve(NULL, position, 0, scores), "solver");
    REFUSES_NULL(connect4_solve(solver, NULL, 0, scores), "position");
    REFUSES_NULL(connect4_solve(solver, position, 0, NULL), "score");
    REFUSES_NULL(connect4_analyze(NULL, position, 0, analyses), "solver");
    REFUSES_NULL(connect4_analyze(solver, NULL, 0, analyses), "position");
    REFUSES_NULL(connect4_analyze(solver, position, 0, NULL), "analysis");
    REFUSES_NULL(connect4_solve_batch(NULL, batch, 1, 0, scores), "solver");
    REFUSES_NULL(connect4_solve_batch(solver, NULL, 1, 0, scores), "positions");
    REFUSES_NULL(connect4_solve_batch(solver, batch, 2, 0, scores), "positions[1]");
    REFUSES_NULL(connect4_solve_batch(solver, batch, 1, 0, NULL), "scores");
    REFUSES_NULL(connect4_analyze_batch(NULL, batch, 1, 0, analyses), "solver");
    REFUSES_NULL(connect4_analyze_batch(solver, NULL, 1, 0, analyses), "positions");
    REFUSES_NULL(connect4_analyze_batch(solver, batch, 2, 0, analyses), "positions[1]");
    REFUSES_NULL(connect4_analyze_batch(solver, batch, 1, 0, NULL), "analyses");
    REFUSES_NULL(connect4_solver_cancel(NULL), "solver");
    REFUSES_NULL(connect4_solver_reset(NULL), "solver");
    REFUSES_NULL(connect4_solver_progress(NULL, &progress), "solver");
    REFUSES_NULL(connect4_solver_progress(solver, NULL), "progress");
    REFUSES_NULL(connect4_level_rating(NULL, &figure), "level");
    REFUSES_NULL(connect4_level_rating("hard", NULL), "rating");
    REFUSES_NULL(connect4_choose_move(NULL, position, "hard", 0, &figure), "solver");
    REFUSES_NULL(connect4_choose_move(solver, NULL, "hard", 0, &figure), "position");
    REFUSES_NULL(connect4_choose_move(solver, position, NULL, 0, &figure), "level");
    REFUSES_NULL(connect4_choose_move(solver, position, "hard", 0, NULL), "column");
    connect4_solver_free(NULL);
    connect4_position_free(position);
}

static void start_on_the_promised_stack(pthread_t *thread, void *(*work)(void *)) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    EXPECT(!pthread_attr_setstacksize(&attributes, 256 * 1024));
    EXPECT(!pthread_create(thread, &attributes, work, NULL));
    pthread_attr_destroy(&attributes);
}

static void *parse_deep_json(void *unused) {
    char text[1000] = "{\"board\":";
    connect4_position *position;
    memset(text + strlen(text), '[', 900);
    EXPECT(connect4_position_parse(text, 7, 6, 4, &position) == CONNECT4_INVALID_POSITION);
    return unused;
}

static void deep_json_fits_the_promised_stack(void) {
    pthread_t parser;
    start_on_the_promised_stack(&parser, parse_deep_json);
    pthread_join(parser, NULL);
}

static connect4_solver *interrupted;

static void cancel_on_signal(int number) {
    (void)number;
    connect4_solver_cancel(interrupted);
}

/* On the board whose search takes the most stack. */
static void *search_without_end(void *unused) {
    connect4_position *position = parsed("", 8, 15, 4);
    int32_t score;
    EXPECT(!strcmp(connect4_last_error(), ""));
    FAILS(connect4_solve(interrupted, position, 0, &score), CANCELLED, "cancelled");
    connect4_position_free(position);
    return unused;
}

static void a_signal_handler_cancels_a_search_until_it_is_reset(void) {
    pthread_t searcher;
    connect4_progress progress = {0, 0, 0};
    OK(connect4_solver_new(2, 4, 0, &interrupted));
    signal(SIGUSR1, cancel_on_signal);
    start_on_the_promised_stack(&searcher, search_without_end);
    while (!connect4_solver_progress(interrupted, &progress) && progress.nodes < 100000) sched_yield();
    pthread_kill(searcher, SIGUSR1);
    pthread_join(searcher, NULL);
    EXPECT(!strstr(connect4_last_error(), "cancelled"));

    connect4_position *position = parsed("4455", 7, 6, 4);
    int32_t score = 99;
    int column;
    FAILS(connect4_solve_batch(interrupted, &position, 1, 0, &score), CANCELLED, "cancelled");
    FAILS(connect4_choose_move(interrupted, position, "perfect", 0, &column), CANCELLED, "cancelled");
    EXPECT(score == 99);
    OK(connect4_solver_reset(interrupted));
    EXPECT(!connect4_solve(interrupted, position, 0, &score) && score == 18);
    connect4_position_free(position);
    connect4_solver_free(interrupted);
}

/* Each change of board empties the table, so calls that overlapped would spoil each other. */
static void *solve_on_two_boards(void *solver) {
    connect4_position *usual = parsed("4455", 7, 6, 4), *small = parsed("", 4, 4, 4);
    for (int round = 0; round < 5; round++) {
        int32_t score;
        EXPECT(!connect4_solve(solver, usual, 0, &score) && score == 18);
        EXPECT(!connect4_solve(solver, small, 0, &score) && score == 0);
    }
    connect4_position_free(usual);
    connect4_position_free(small);
    return NULL;
}

static void threads_take_turns_with_one_solver(connect4_solver *solver) {
    pthread_t other;
    pthread_create(&other, NULL, solve_on_two_boards, solver);
    solve_on_two_boards(solver);
    pthread_join(other, NULL);
}

int main(void) {
    connect4_solver *solver;
    OK(connect4_solver_new(2, 4, 0, &solver));
    positions_are_played_copied_and_mirrored();
    every_board_goes_through_cells_and_a_drawing();
    a_small_buffer_is_left_alone();
    illegal_boards_are_refused();
    scores_are_the_same_singly_and_in_batches(solver);
    levels_play_by_name_or_rating(solver);
    options_are_checked(solver);
    null_pointers_are_named(solver);
    a_signal_handler_cancels_a_search_until_it_is_reset();
    deep_json_fits_the_promised_stack();
    threads_take_turns_with_one_solver(solver);
    connect4_solver_free(solver);
    puts(connect4_version());
    return failures != 0;
}
