#include <grundy/custom.hpp>
#include <iostream>

int main() {  // NOLINT(bugprone-exception-escape)
    // Take a square number of counters, or split a heap into two equal heaps.
    const auto game = grundy::custom<int>([](int n, auto& move) {
        for (int k = 1; k * k <= n; ++k) move(n - k * k);
        if (n > 0 && n % 2 == 0) move(n / 2, n / 2);
    });
    game.tabulate(1000);  // optional: as fast as a hand-written loop
    std::cout << game.value(1000) << '\n';
}
