// The baseline for `grundy judge`: each contest solved as a contestant would, with a table and scanf.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace {

int next() {
    int number = 0;
    if (std::scanf("%d", &number) != 1) std::exit(1);
    return number;
}

std::vector<int> next_list() {
    std::vector<int> numbers(next());
    for (int& number : numbers) number = next();
    return numbers;
}

// `options(n, table, mark)` calls `mark` with the value of each option of n.
template <typename Options>
std::vector<int> tabulate(int last, Options options) {
    std::vector<int> table(last + 1);
    std::vector<int> seen_at(1 << 14, -1);
    for (int n = 0; n <= last; ++n) {
        options(n, table, [&](int value) { seen_at[value] = n; });
        while (seen_at[table[n]] == n) ++table[n];
    }
    return table;
}

std::vector<int> stripes_table(int last, const std::vector<int>& lengths) {
    return tabulate(last, [&](int n, const auto& table, auto mark) {
        for (const int length : lengths)
            for (int left = 0; 2 * left + length <= n; ++left) mark(table[left] ^ table[n - length - left]);
    });
}

void splitting_case(const std::vector<int>& table) {
    const auto beans = next_list();
    const int last = static_cast<int>(beans.size()) - 1;
    int total = 0;
    for (int i = 0; i <= last; ++i) total ^= beans[i] % 2 * table[last - i];
    std::array least = {-1, -1, -1};
    int count = 0;
    for (int i = 0; i <= last; ++i)
        for (int j = i + 1; j <= last && beans[i] > 0; ++j)
            for (int k = j; k <= last; ++k)
                if ((table[last - i] ^ table[last - j] ^ table[last - k]) == total && count++ == 0)
                    least = {i, j, k};
    std::printf("%d %d %d\n%d\n", least[0], least[1], least[2], count);
}

void splitting() {
    const auto table = tabulate(20, [](int n, const auto& known, auto mark) {
        for (int a = 0; a < n; ++a)
            for (int b = 0; b <= a; ++b) mark(known[a] ^ known[b]);
    });
    for (int cases = next(); cases > 0; --cases) splitting_case(table);
}

void misere_nim() {
    for (int cases = next(); cases > 0; --cases) {
        int total = 0;
        bool has_large = false;
        for (const int heap : next_list()) {
            total ^= heap;
            has_large |= heap > 1;
        }
        std::puts((total != 0) == has_large ? "John" : "Brother");
    }
}

void staircase() {
    for (int cases = next(); cases > 0; --cases) {
        auto cells = next_list();
        if (cells.size() % 2 == 1) cells.push_back(0);
        std::sort(cells.begin(), cells.end());
        int total = 0;
        for (std::size_t i = 0; i < cells.size(); i += 2) total ^= cells[i + 1] - cells[i] - 1;
        std::puts(total != 0 ? "Georgia will win" : "Bob will win");
    }
}

void s_nim() {
    for (auto amounts = next_list(); !amounts.empty(); amounts = next_list()) {
        std::sort(amounts.begin(), amounts.end());
        const auto table = tabulate(10'000, [&](int n, const auto& known, auto mark) {
            for (std::size_t i = 0; i < amounts.size() && amounts[i] <= n; ++i) mark(known[n - amounts[i]]);
        });
        for (int positions = next(); positions > 0; --positions) {
            int total = 0;
            for (int heaps = next(); heaps > 0; --heaps) total ^= table[next()];
            std::putchar(total != 0 ? 'W' : 'L');
        }
        std::putchar('\n');
    }
}

void crosses() {
    std::puts(stripes_table(next() + 2, {3}).back() != 0 ? "1" : "2");
}

void stripes() {
    const auto table = stripes_table(1000, {next(), next(), next()});
    for (const int board : next_list()) std::puts(table[board] != 0 ? "1" : "2");
}

}  // namespace

// With no argument this is the empty program.
int main(int argc, char** argv) {
    const std::string_view problem = argc > 1 ? argv[1] : "";
    if (problem == "splitting") splitting();
    if (problem == "misere-nim") misere_nim();
    if (problem == "staircase") staircase();
    if (problem == "s-nim") s_nim();
    if (problem == "crosses") crosses();
    if (problem == "stripes") stripes();
}
