#include <grundy/solve.hpp>
#include <grundy/values.hpp>
#include <iostream>

int main() {
    const grundy::Solution solution = grundy::solve(grundy::Game("kayles"), {11, 7});
    const auto officers = grundy::values(grundy::Game("0.6"), {.to = 10});
    std::cout << *solution.value << ' ' << officers.back() << '\n';
}
