#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "rule/arithmetic.hpp"

namespace grundy::detail::rule {

inline constexpr std::size_t most_arguments = 4;
using Arguments = std::array<std::int64_t, most_arguments>;

/// A function of the rule language. Adding one is a row of the table in functions.cpp, and one in
/// docs/rules.md.
struct Function {
    /// What the analyses may assume about the result, for arguments in the domain.
    enum class Growth : std::uint8_t {
        flag,    ///< 0 or 1
        digits,  ///< from 0 to 64
        within,  ///< from 0 to the largest magnitude among the arguments
        rising,  ///< never falls as the first argument grows from 0, nor fails before it does there
        any,
    };
    /// How a call may differ from `arity` arguments.
    enum class Form : std::uint8_t {
        fixed,
        folded,   ///< two or more arguments
        decimal,  ///< the last argument is a base, and 10 if left out
    };

    std::string_view name;
    std::string_view parameters;  ///< "n, base"
    std::size_t arity = 1;
    Result (*compute)(const Arguments&) = nullptr;  ///< for arguments in the domain
    Growth growth = Growth::any;
    Arguments least = {least_integer, least_integer, least_integer, least_integer};  ///< the domain
    Form form = Form::fixed;

    [[nodiscard]] Result operator()(const Arguments& arguments) const {
        for (std::size_t i = 0; i < arity; ++i)
            if (arguments[i] < least[i]) return failure(Fault::domain);
        return compute(arguments);
    }
};

[[nodiscard]] std::span<const Function> functions();
/// The index in `functions()`.
[[nodiscard]] std::optional<std::size_t> find_function(std::string_view name);
/// The function that an Op::call calls.
[[nodiscard]] inline const Function& function_of(const Expr& call) {
    return functions()[static_cast<std::size_t>(call.value)];
}

}  // namespace grundy::detail::rule
