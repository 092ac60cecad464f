#include "grundy/count.hpp"

#include <algorithm>

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"
#include "report/count.hpp"

namespace grundy::cli {

namespace {

CountRange read_count_range(std::string_view text, std::string_view flag) {
    const detail::Range range = detail::parse_range(text, flag);
    return {range.first, range.last};
}

std::vector<CountRange> read_heap_sizes(std::string text) {
    if (text.starts_with('@')) text = detail::read_text_file(text.substr(1));
    std::replace(text.begin(), text.end(), ',', ' ');
    std::vector<CountRange> sizes;
    for (const auto word : detail::split_words(text)) sizes.push_back(read_count_range(word, "--range"));
    return sizes;
}

int run_count(const Arguments& arguments) {
    const CountOptions options{.heaps = read_count_range(arguments.text("--heaps"), "--heaps"),
                               .sizes = read_heap_sizes(arguments.text("--range")),
                               .unordered = arguments.has("--unordered"),
                               .modulus = arguments.number("--mod"),
                               .limit = arguments.number("--limit")};
    const Limits limits = arguments.limits();
    const Count counts = count(arguments.game(), options, limits);
    print(arguments.json() ? detail::to_json(counts) + "\n" : detail::to_text(counts));
    return 0;
}

const Registration count_command({
    .name = "count",
    .summary = "How many sums of K heaps each player wins",
    .parameters =
        {
            {"GAME", Parameter::Kind::value, "", "A game of single heaps", true},
            {"--heaps", Parameter::Kind::value, "K", "The number of heaps, or a range of such numbers", true},
            {"--range", Parameter::Kind::value, "A..B",
             "Their sizes; also a list such as 3,5,10..20, or @FILE", true},
            {"--unordered", Parameter::Kind::flag, "", "Count multisets instead of tuples"},
            {"--mod", Parameter::Kind::value, "M", "Count modulo M, from 1 to 2^63-1 (default: exactly)"},
            {"--limit", Parameter::Kind::value, "N", "The last heap to compute in search of a period"},
        },
    .examples = {"grundy count kayles --heaps 3 --range 1..100",
                 "grundy count nim --heaps 1e18 --range 1..1e18 --mod 1000000007"},
    .run = run_count,
});

}  // namespace

}  // namespace grundy::cli
