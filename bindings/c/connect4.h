/* connect4: an exact Connect Four solver, and opponents of any strength. C99 or later, or C++.
 *
 * Columns count from 0 at the left, and rows from 0 at the bottom. X moves first.
 *
 * A call that can fail returns a status, and connect4_last_error() then gives the cause in words.
 * On failure a new object's pointer is set to NULL, and nothing else is changed. A null pointer is an
 * error unless it is said to be allowed. Any other pointer must be valid.
 *
 * Calls run on the caller's stack, where a search of a large board takes about 90 KiB. Give a thread
 * or a coroutine that calls the library at least 256 KiB.
 */
#ifndef CONNECT4_H
#define CONNECT4_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef enum connect4_status {
    CONNECT4_OK = 0,
    CONNECT4_NULL_POINTER = 1,
    /* An option, a flag or a level does not exist, the board lacks the level, or a buffer is too small. */
    CONNECT4_INVALID_ARGUMENT = 2,
    /* There is no board of that size, no game reaches the board, or a text is in no known form. */
    CONNECT4_INVALID_POSITION = 3,
    /* There is no such column, it is full, or the game ended before the move. */
    CONNECT4_ILLEGAL_MOVE = 4,
    /* There is nothing left to solve or to play. */
    CONNECT4_GAME_OVER = 5,
    CONNECT4_CANCELLED = 6,
    CONNECT4_OUT_OF_MEMORY = 7,
    /* A bug in the library. If a solver was at work, it can now only be freed. */
    CONNECT4_INTERNAL_ERROR = 8
} connect4_status;

/* Why this thread's latest failed call failed, in UTF-8, or "" if none has. The text lasts until the
 * thread's next failed call, or its end. */
const char *connect4_last_error(void);

/* The library's version, such as "0.1.0". */
const char *connect4_version(void);

/* ---- Positions ---- */

#define CONNECT4_MAX_COLUMNS 16
/* Buffers of these sizes are enough for any board. */
#define CONNECT4_MAX_CELLS 128
#define CONNECT4_DRAWING_SIZE 256

/* What a cell holds, and who moves or has won. */
enum { CONNECT4_NOBODY = 0, CONNECT4_X = 1, CONNECT4_O = 2 };

/* A position, which may be a finished game. Width and height are from 4 to 16, with
 * width * (height + 1) at most 128, and `connect` is from 3 to the longer of them. The usual game is
 * 7, 6, 4. Any number of threads may read one position while none changes it. */
typedef struct connect4_position connect4_position;

typedef struct connect4_position_info {
    int width, height, connect;
    int stones;
    int to_move;          /* CONNECT4_X or CONNECT4_O, even once the game is over */
    int winner;           /* CONNECT4_X, CONNECT4_O or CONNECT4_NOBODY */
    int is_over;          /* 1 if a side has won or the board is full, otherwise 0 */
    uint32_t legal_moves; /* bit c is set if column c can be played */
    /* No other position on a board of this size has both halves the same. On 7x6 the high one is 0. */
    uint64_t key_low, key_high;
} connect4_position_info;

/* The empty board. */
connect4_status connect4_position_new(int width, int height, int connect, connect4_position **position);

/* From UTF-8 text: a list of moves, a FEN, a drawn board or a Kaggle observation. In text, as
 * in messages, columns count from 1: "44" is two stones in the centre. */
connect4_status connect4_position_parse(const char *text, int width, int height, int connect,
                                        connect4_position **position);

/* From width * height cells, where cells[row * width + column] is CONNECT4_NOBODY, _X or _O. */
connect4_status connect4_position_from_cells(const uint8_t *cells, int width, int height, int connect,
                                             connect4_position **position);

connect4_status connect4_position_copy(const connect4_position *position, connect4_position **copy);

/* NULL is allowed. */
void connect4_position_free(connect4_position *position);

/* Drops a stone for the side to move. */
connect4_status connect4_position_play(connect4_position *position, int column);

/* Reverses the order of the columns. */
connect4_status connect4_position_mirror(connect4_position *position);

connect4_status connect4_position_describe(const connect4_position *position, connect4_position_info *info);

/* Writes width * height cells, as connect4_position_from_cells reads them. `size` is the buffer's. */
connect4_status connect4_position_cells(const connect4_position *position, uint8_t *cells, size_t size);

/* Writes the board as lines of X, O and dots, top row first, and a NUL. `size` is the buffer's. */
connect4_status connect4_position_draw(const connect4_position *position, char *text, size_t size);

/* ---- Solving ----
 *
 * A score is for the side to move: 0 for a draw, above 0 for a win and below for a loss. On a board of
 * N cells, a win with the game's n-th stone scores 1 + (N - n) / 2, rounded down. */

/* Keeps what it learns from one position for the next. Calls from several threads take turns, except
 * connect4_solver_cancel, _reset and _progress, which never wait for a search. */
typedef struct connect4_solver connect4_solver;

/* Flags; 0 is none. */
#define CONNECT4_NO_BOOK 1u /* for a new solver: do not use the opening book */
#define CONNECT4_WEAK 2u    /* for solving and analysis: only 1, 0 or -1, which is faster */

#define CONNECT4_NO_SCORE INT32_MIN

typedef struct connect4_analysis {
    int32_t score;
    uint32_t best_moves; /* bit c is set if column c has that score */
    /* The score for playing each column; CONNECT4_NO_SCORE where it cannot be played or does not exist. */
    int32_t columns[CONNECT4_MAX_COLUMNS];
} connect4_analysis;

typedef struct connect4_progress {
    size_t done, total; /* the positions of the current or latest batch or analysis */
    uint64_t nodes;     /* the positions searched since the solver was made */
} connect4_progress;

/* `threads` is up to 256, or 0 for all cores. `memory_mib` is the table's size, or 0 for 64 MiB. */
connect4_status connect4_solver_new(int threads, int memory_mib, uint32_t flags, connect4_solver **solver);

/* No other call on it may be running. NULL is allowed. */
void connect4_solver_free(connect4_solver *solver);

/* These two give CONNECT4_GAME_OVER if a side has won. A full board that nobody has won scores 0. */
connect4_status connect4_solve(connect4_solver *solver, const connect4_position *position, uint32_t flags,
                               int32_t *score);
connect4_status connect4_analyze(connect4_solver *solver, const connect4_position *position, uint32_t flags,
                                 connect4_analysis *analysis);

/* One result for each of `count` positions, in order, found on all the solver's threads. A won game has
 * the loser's score, and no column. The positions are not changed, and may be on different boards. If
 * `count` is 0, the arrays may be NULL. */
connect4_status connect4_solve_batch(connect4_solver *solver, connect4_position *const *positions,
                                     size_t count, uint32_t flags, int32_t *scores);
connect4_status connect4_analyze_batch(connect4_solver *solver, connect4_position *const *positions,
                                       size_t count, uint32_t flags, connect4_analysis *analyses);

/* Makes the current search, and every later one until connect4_solver_reset, give CONNECT4_CANCELLED.
 * With a solver that is not NULL, a signal handler may call it. */
connect4_status connect4_solver_cancel(connect4_solver *solver);
connect4_status connect4_solver_reset(connect4_solver *solver);

connect4_status connect4_solver_progress(const connect4_solver *solver, connect4_progress *progress);

/* ---- Levels ----
 *
 * A level is a name such as "hard" or, on the usual board, a rating such as "1200". */

/* The usual board's named levels, weakest first from 0, and otherwise NULL. The text lasts for ever. */
const char *connect4_level_name(int index);

connect4_status connect4_level_rating(const char *level, int *rating);

/* The column that a level plays. The same position, level and seed always give the same one. */
connect4_status connect4_choose_move(connect4_solver *solver, const connect4_position *position,
                                     const char *level, uint64_t seed, int *column);

#ifdef __cplusplus
}
#endif

#endif
