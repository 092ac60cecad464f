#include "discover/emit/bounds.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "rule/functions.hpp"

namespace grundy::detail::discover {

using rule::Expr;
using rule::Interval;
using rule::Op;
using rule::Step;

namespace {

long double magnitude_of(const Interval& interval) {
    return std::max(-static_cast<long double>(interval.low), static_cast<long double>(interval.high));
}

long double call_magnitude(const Expr& call, const std::vector<long double>& of) {
    using Growth = rule::Function::Growth;
    const Growth growth = rule::function_of(call).growth;
    if (growth == Growth::flag) return 1;
    if (growth == Growth::digits || call.name == "bit_length" || call.name == "ilog")
        return std::log2(of[0] + 1) + 1;
    if (call.name == "isqrt" || call.name == "triangular_root") return std::sqrt(2 * of[0]);
    if (call.name == "lcm") return of[0] * of[1];
    if (call.name == "fibonacci") return std::pow(1.62L, of[0]);
    if (call.name == "beatty") return of[0] * (of[1] + std::sqrt(of[2])) + 1;
    return *std::max_element(of.begin(), of.end());
}

// Proves that expressions of one clause are at most one of the position's numbers.
class Descent {
public:
    explicit Descent(Bounds bounds) : bounds_(std::move(bounds)), loops_(bounds_.variables.size()) {}

    void enter(const std::vector<Step>& steps) {
        for (const auto& step : steps) {
            bounds_.declare(step);
            if (step.kind != Step::Kind::filter) loops_.push_back(&step);
        }
    }

    [[nodiscard]] bool is_at_most(const Expr& expr, std::size_t slot) const {
        const auto within = [&](const Expr& operand) { return is_at_most(operand, slot); };
        const auto& operands = expr.operands;
        if (bounds_.of(expr).high <= 0) return true;
        switch (expr.op) {
            case Op::variable: {
                const Step* loop = loops_[static_cast<std::size_t>(expr.value)];
                if (loop == nullptr) return static_cast<std::size_t>(expr.value) == slot;
                if (loop->kind == Step::Kind::range) return within(loop->operands[1]);
                return std::all_of(loop->operands.begin(), loop->operands.end(), within);
            }
            case Op::add:
                return within(operands[0]) && bounds_.of(operands[1]).high <= 0;
            case Op::subtract:
            case Op::divide:
            case Op::shift_right:
                return within(operands[0]) && bounds_.of(operands[1]).low >= 0;
            case Op::modulo:
            case Op::bit_and:
                return within(operands[0]) && bounds_.of(operands[0]).low >= 0;
            case Op::conditional:
                return within(operands[1]) && within(operands[2]);
            case Op::call:
                if (expr.name == "min") return within(operands[0]) || within(operands[1]);
                if (expr.name == "max") return within(operands[0]) && within(operands[1]);
                return expr.name == "isqrt" && within(operands[0]);
            default:
                return false;
        }
    }

private:
    Bounds bounds_;
    std::vector<const Step*> loops_;  ///< by slot; null for the position's numbers
};

}  // namespace

Interval Bounds::of(const Expr& expr) const {
    if (expr.op == Op::variable) return variables[static_cast<std::size_t>(expr.value)];
    if (expr.op == Op::parameter && inputs.contains(expr.name)) return inputs.at(expr.name);
    if (rule::is_constant(expr)) return {expr.value, expr.value};
    if (expr.op == Op::recur) return {0, rule::greatest_integer};
    std::vector<Interval> operands;
    operands.reserve(expr.operands.size());
    for (const auto& operand : expr.operands) operands.push_back(of(operand));
    return rule::combine(expr, operands);
}

long double Bounds::magnitude(const Expr& expr) const {
    if (expr.operands.empty()) return magnitude_of(of(expr));
    // The values at smaller positions are taken to be of the positions' own order; `emit` tries that out.
    if (expr.op == Op::recur) return 2 * magnitude_of(variables[0]) + 100;
    std::vector<long double> sizes;
    sizes.reserve(expr.operands.size());
    for (const auto& operand : expr.operands) sizes.push_back(magnitude(operand));
    const long double largest = *std::max_element(sizes.begin(), sizes.end());
    switch (expr.op) {
        case Op::negate:
        case Op::shift_right:
            return sizes[0];
        case Op::invert:
            return sizes[0] + 1;
        case Op::add:
        case Op::subtract:
            return sizes[0] + sizes[1];
        case Op::multiply:
            return sizes[0] * sizes[1];
        case Op::divide:
            return expr.operands[1].op == Op::number ? sizes[0] / std::max(sizes[1], 1.0L) + 1 : sizes[0];
        case Op::modulo:
            return sizes[1];
        case Op::power:
            return std::pow(std::max(sizes[0], 1.0L), std::min(sizes[1], 200.0L));
        case Op::shift_left:
            return sizes[0] * std::exp2(std::min(sizes[1], 200.0L));
        case Op::bit_and:
        case Op::bit_or:
        case Op::bit_xor:
            return std::exp2(std::ceil(std::log2(largest + 1)));
        case Op::logical_and:
        case Op::logical_or:
            return largest;
        case Op::conditional:
        case Op::lookup:
            return *std::max_element(sizes.begin() + 1, sizes.end());
        case Op::call:
            return call_magnitude(expr, sizes);
        default:
            return 1;
    }
}

long double Bounds::peak(const Expr& expr) const {
    long double largest = magnitude(expr);
    for (const auto& operand : expr.operands) largest = std::max(largest, peak(operand));
    return largest;
}

void Bounds::declare(const Step& step) {
    if (step.kind == Step::Kind::filter) return;
    Interval hull = {rule::greatest_integer, rule::least_integer};
    for (const auto& operand : step.operands) {
        const Interval interval = of(operand);
        hull = {std::min(hull.low, interval.low), std::max(hull.high, interval.high)};
    }
    if (step.kind == Step::Kind::range) hull = {of(step.operands[0]).low, of(step.operands[1]).high};
    if (step.kind == Step::Kind::divisors) hull.low = 1;
    variables.resize(step.slot + 1);
    variables[step.slot] = {hull.low, std::max(hull.low, hull.high)};
}

bool only_descends(const rule::Rule& rule, Bounds bounds) {
    bounds.variables.resize(rule.variables.size());
    for (const auto& clause : rule.clauses) {
        Descent descent(bounds);
        descent.enter(clause.steps);
        descent.enter(clause.part_steps);
        for (const auto& part : clause.parts)
            for (std::size_t slot = 0; slot < part.size(); ++slot)
                if (!descent.is_at_most(part[slot], slot)) return false;
    }
    return true;
}

}  // namespace grundy::detail::discover
