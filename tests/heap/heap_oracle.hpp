#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "grundy/types.hpp"
#include "heap/code/heap_code.hpp"

namespace grundy::test {

using Heaps = std::vector<std::int64_t>;

/// Every option of `heap`, ascending, by a recursion that shares no code with the library's.
std::vector<Heaps> plain_options(const detail::HeapCode& code, std::int64_t heap);

/// G(0), ..., G(count - 1), each as the mex over those options.
std::vector<Nimber> plain_values(const detail::HeapCode& code, std::int64_t count);

/// The options of `heap` by their value.
std::map<Nimber, std::vector<Heaps>> plain_options_by_value(const detail::HeapCode& code, std::int64_t heap,
                                                            const std::vector<Nimber>& values);

/// Whether, under these values, one of the heaps `first..last` has an option of its own value.
bool some_heap_reaches_own_value(const detail::HeapCode& code, const std::vector<Nimber>& values,
                                 std::int64_t first, std::int64_t last);

/// The table loop for a subtraction game.
std::vector<Nimber> plain_subtraction(const std::vector<std::int64_t>& amounts, std::int64_t count);

/// The first values by the library's fastest generator, which never uses a period, in steps of any size.
std::vector<Nimber> generated_values(const detail::HeapCode& code, std::int64_t count);

/// The least heap at which `values` do not have this period, or -1.
std::int64_t first_break(const std::vector<Nimber>& values, std::int64_t from, std::int64_t period,
                         std::int64_t saltus);

/// Random codes: each part is drawn from its own list of digits.
struct CodeFamily {
    std::vector<std::string> before_point;
    std::vector<std::string> digits;
    std::vector<std::string> repeating;  ///< empty for finite codes

    [[nodiscard]] std::string draw(std::mt19937& random) const;
};

}  // namespace grundy::test
