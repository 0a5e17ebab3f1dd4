/* Scores each column of a position, and then has two levels play it out.
 *
 *     cc play.c $(pkg-config --cflags --libs connect4) -o play
 *     ./play 4455
 */
#include <connect4.h>
#include <stdio.h>
#include <stdlib.h>

static void check(connect4_status status) {
    if (status != CONNECT4_OK) {
        fprintf(stderr, "%s\n", connect4_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    connect4_position *position;
    connect4_solver *solver;
    check(connect4_position_parse(argc > 1 ? argv[1] : "", 7, 6, 4, &position));
    check(connect4_solver_new(0, 0, 0, &solver));

    connect4_analysis analysis;
    check(connect4_analyze(solver, position, 0, &analysis));
    for (int column = 0; column < CONNECT4_MAX_COLUMNS; column++) {
        if (analysis.columns[column] != CONNECT4_NO_SCORE) {
            const char *mark = analysis.best_moves >> column & 1 ? " (best)" : "";
            printf("column %d: %d%s\n", column, analysis.columns[column], mark);
        }
    }

    connect4_position_info info;
    check(connect4_position_describe(position, &info));
    while (!info.is_over) {
        const char *level = info.to_move == CONNECT4_X ? "perfect" : "1200";
        int column;
        check(connect4_choose_move(solver, position, level, (uint64_t)info.stones, &column));
        check(connect4_position_play(position, column));
        check(connect4_position_describe(position, &info));
    }

    char drawing[CONNECT4_DRAWING_SIZE];
    const char *winners[] = {"Nobody", "X", "O"};
    check(connect4_position_draw(position, drawing, sizeof drawing));
    printf("%s\n%s wins.\n", drawing, winners[info.winner]);

    connect4_solver_free(solver);
    connect4_position_free(position);
    return EXIT_SUCCESS;
}
