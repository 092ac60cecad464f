#include "discover/guess/grammar.hpp"

#include <string>

namespace grundy::detail::discover {

Cell apply_with_base(Binary kind, Cell x, Cell base) {
    if (x < 0 || base < 2) return undefined;
    Cell result = 0;
    if (kind == Binary::valuation)
        for (; x != 0 && x % base == 0; x /= base) ++result;
    else if (kind == Binary::ilog)
        for (; x >= base; x /= base) ++result;
    else
        for (; x > 0; x /= base) result += x % base;
    return result;
}

Unary::Unary(std::string_view text, int cost, bool slow) : formula_(text, {"x"}), cost_(cost), slow_(slow) {}

Expr Unary::of(Expr operand) const {
    const Expr& form = formula_.expr();
    const bool is_step = form.op == Op::add || form.op == Op::subtract;
    if (is_step && form.operands[0].op == Op::variable)
        return plus(std::move(operand),
                    form.op == Op::add ? form.operands[1].value : -form.operands[1].value);
    return substitute(form, {&operand, 1});
}

Cell Unary::compute(Cell x) {
    constexpr Cell remembered = 1 << 17;
    if (x == undefined || (slow_ && x >= remembered)) return undefined;
    const std::int64_t argument = x;
    const rule::Result result = formula_.try_evaluate({&argument, 1});
    const Cell value = result.ok() ? to_cell(result.value) : undefined;
    if (x >= 0 && x < remembered) {
        const auto index = static_cast<std::size_t>(x);
        if (index >= known_.size()) known_.resize(index + 1, unknown);
        known_[index] = value;
    }
    return value;
}

Grammar::Grammar() {
    for (const char* text : {"x + 1", "x - 1"}) functions.emplace_back(text, 1);
    for (const char* text : {"ctz(x)", "popcount(x)", "bit_length(x)", "isqrt(x)", "abs(x)", "-x"})
        functions.emplace_back(text, 2);
    for (const char* text : {"x & -x", "odd_part(x)", "triangular_root(x)", "1 << x"})
        functions.emplace_back(text, 3);
    for (const char* text : {"big_omega(x)", "omega(x)", "least_prime_factor(x)", "greatest_prime_factor(x)",
                             "divisor_count(x)", "prime_count(x)", "zeckendorf_least(x)"})
        functions.emplace_back(text, 3, true);

    // The exponent of the least prime, and what is left without it.
    functions.emplace_back("valuation(x, least_prime_factor(x))", 4, true);
    functions.emplace_back("x / least_prime_factor(x) ** valuation(x, least_prime_factor(x))", 4, true);

    for (const char* text : {"is_square(x)", "popcount(x) == 1", "is_fibonacci(x)", "is_square(8 * x + 1)"})
        tests.emplace_back(text, 3);
    tests.emplace_back("is_prime(x)", 3, true);

    const std::vector<std::string> operands = {"x", "y"};
    for (const auto& binary : binary_rules) binaries.push_back(rule::parse_formula(binary.text, operands));
}

Expr Grammar::combine(Binary kind, Expr left, Expr right) const {
    const bool commutes = binary_rules[static_cast<std::size_t>(kind)].commutes;
    if (kind == Binary::add && same(left, right)) return linear(std::move(left), 2, 0);
    // As people write them: 2 * n, but n + 2.
    const Expr& misplaced = kind == Binary::multiply ? right : left;
    if (commutes && misplaced.op == Op::number) std::swap(left, right);
    if (kind == Binary::add && right.op == Op::number) return plus(std::move(left), right.value);
    const std::array<Expr, 2> operands = {std::move(left), std::move(right)};
    return substitute(binaries[static_cast<std::size_t>(kind)], operands);
}

}  // namespace grundy::detail::discover
