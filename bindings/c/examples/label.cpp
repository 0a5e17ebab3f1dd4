// Scores a batch of positions, one on each line of standard input, and gives up after a time limit.
//
//     c++ label.cpp $(pkg-config --cflags --libs connect4) -pthread -o label
//     printf '4455\n44\n' | ./label [SECONDS [WIDTH HEIGHT]]
#include <connect4.h>

#include <chrono>
#include <future>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

struct Free {
    void operator()(connect4_position *position) const { connect4_position_free(position); }
    void operator()(connect4_solver *solver) const { connect4_solver_free(solver); }
};
using Position = std::unique_ptr<connect4_position, Free>;
using Solver = std::unique_ptr<connect4_solver, Free>;

void check(connect4_status status) {
    if (status != CONNECT4_OK) throw std::runtime_error(connect4_last_error());
}

Position parse(const std::string &text, int width, int height) {
    connect4_position *position;
    check(connect4_position_parse(text.c_str(), width, height, 4, &position));
    return Position(position);
}

Solver make_solver() {
    connect4_solver *solver;
    check(connect4_solver_new(0, 0, 0, &solver));
    return Solver(solver);
}

std::vector<int32_t> solve(const std::vector<Position> &positions, double seconds) {
    std::vector<connect4_position *> batch;
    for (const Position &position : positions) batch.push_back(position.get());
    std::vector<int32_t> scores(batch.size());
    Solver solver = make_solver();
    auto work = std::async(std::launch::async, [&] {
        check(connect4_solve_batch(solver.get(), batch.data(), batch.size(), 0, scores.data()));
    });
    if (work.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::timeout) {
        check(connect4_solver_cancel(solver.get()));
    }
    work.get();
    return scores;
}

}  // namespace

int main(int argc, char **argv) try {
    const double seconds = argc > 1 ? std::stod(argv[1]) : 60;
    const int width = argc > 3 ? std::stoi(argv[2]) : 7, height = argc > 3 ? std::stoi(argv[3]) : 6;
    std::vector<Position> positions;
    for (std::string line; std::getline(std::cin, line);) positions.push_back(parse(line, width, height));
    for (int32_t score : solve(positions, seconds)) std::cout << score << '\n';
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
