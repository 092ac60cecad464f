#include "rule/functions.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/big_int.hpp"
#include "rule/primes.hpp"

namespace grundy::detail::rule {

namespace {

using Wide = unsigned __int128;

std::uint64_t magnitude(std::int64_t n) {
    return n < 0 ? 0 - static_cast<std::uint64_t>(n) : static_cast<std::uint64_t>(n);
}

/// 0, 1, 1, 2, ...: all that fit.
constexpr auto fibonacci_numbers = [] {
    std::array<std::int64_t, 93> numbers = {0, 1};
    for (std::size_t i = 2; i < numbers.size(); ++i) numbers[i] = numbers[i - 1] + numbers[i - 2];
    return numbers;
}();

Result minimum_of(const Arguments& x) {
    return {std::min(x[0], x[1])};
}

Result maximum_of(const Arguments& x) {
    return {std::max(x[0], x[1])};
}

Result absolute_value(const Arguments& x) {
    return narrow(magnitude(x[0]));
}

Result common_divisor(const Arguments& x) {
    return narrow(std::gcd(magnitude(x[0]), magnitude(x[1])));
}

Result common_multiple(const Arguments& x) {
    if (x[0] == 0 || x[1] == 0) return {0};
    return narrow(__int128{magnitude(x[0]) / std::gcd(magnitude(x[0]), magnitude(x[1]))} * magnitude(x[1]));
}

Result square_root(const Arguments& x) {
    return narrow(integer_sqrt(magnitude(x[0])));
}

Result square_test(const Arguments& x) {
    const std::uint64_t root = integer_sqrt(magnitude(x[0]));
    return {x[0] >= 0 && root * root == magnitude(x[0])};
}

Result triangular_root(const Arguments& x) {
    return narrow((integer_sqrt(Wide{magnitude(x[0])} * 8 + 1) - 1) / 2);
}

Result count_ones(const Arguments& x) {
    return {std::popcount(magnitude(x[0]))};
}

Result trailing_zeros(const Arguments& x) {
    return {x[0] == 0 ? 0 : std::countr_zero(magnitude(x[0]))};
}

Result count_bits(const Arguments& x) {
    return {64 - std::countl_zero(magnitude(x[0]))};
}

Result odd_part(const Arguments& x) {
    return {x[0] >> trailing_zeros(x).value};
}

Result valuation(const Arguments& x) {
    std::int64_t count = 0;
    for (std::int64_t n = x[0]; n != 0 && n % x[1] == 0; n /= x[1]) ++count;
    return {count};
}

Result integer_log(const Arguments& x) {
    std::int64_t count = 0;
    for (Result power{x[1]}; power.ok() && power.value <= x[0]; power = checked_multiply(power.value, x[1]))
        ++count;
    return {count};
}

Result digit_at(const Arguments& x) {
    const Result unit = checked_power(x[2], x[1]);
    return {unit.ok() ? x[0] / unit.value % x[2] : 0};
}

Result digit_sum(const Arguments& x) {
    const auto in_base = [n = x[0]](auto base) {
        std::int64_t sum = 0;
        for (std::int64_t rest = n; rest > 0; rest /= base) sum += rest % base;
        return sum;
    };
    // Dividing by a constant is several times as fast.
    return {x[1] == 10 ? in_base(std::integral_constant<std::int64_t, 10>{}) : in_base(x[1])};
}

Result prime_test(const Arguments& x) {
    return {is_prime(x[0])};
}

Result distinct_primes(const Arguments& x) {
    Factors factors = factorise(x[0]);
    std::int64_t* first = factors.primes.data();
    return {std::unique(first, first + factors.count) - first};
}

Result all_primes(const Arguments& x) {
    return narrow(factorise(x[0]).count);
}

Result least_prime_factor(const Arguments& x) {
    return {x[0] < 2 ? x[0] : factorise(x[0]).primes[0]};
}

Result greatest_prime_factor(const Arguments& x) {
    const Factors factors = factorise(x[0]);
    return {factors.count == 0 ? x[0] : factors.primes[factors.count - 1]};
}

Result divisor_count(const Arguments& x) {
    const Factors factors = factorise(x[0]);
    std::int64_t count = x[0] > 0 ? 1 : 0;
    std::int64_t coprime = 0;
    for (std::size_t i = 0; i < factors.count; ++i) {
        if (i == 0 || factors.primes[i] != factors.primes[i - 1]) coprime = count;
        count += coprime;
    }
    return {count};
}

Result primes_up_to(const Arguments& x) {
    return x[0] > largest_prime_count_argument ? failure(Fault::out_of_reach) : Result{prime_count(x[0])};
}

Result nth_fibonacci(const Arguments& x) {
    if (magnitude(x[0]) >= fibonacci_numbers.size()) return failure(Fault::overflow);
    return {fibonacci_numbers[static_cast<std::size_t>(x[0])]};
}

Result fibonacci_test(const Arguments& x) {
    return {std::binary_search(fibonacci_numbers.begin(), fibonacci_numbers.end(), x[0])};
}

Result zeckendorf_least(const Arguments& x) {
    std::int64_t term = 0;
    for (std::int64_t rest = x[0]; rest > 0; rest -= term)
        term = *(std::upper_bound(fibonacci_numbers.begin(), fibonacci_numbers.end(), rest) - 1);
    return {term};
}

/// floor(n sqrt(b)), which is the integer root of n^2 b.
Wide floor_times_root(std::uint64_t n, std::uint64_t b) {
    const Wide square = Wide{n} * n;
    if (b == 0 || square <= ~Wide{0} / b) return integer_sqrt(square * b);
    const BigInt target = BigInt(square) * b;
    Wide root = 0;
    for (Wide bit = Wide{1} << 95; bit > 0; bit /= 2)
        if (!(target < BigInt(root + bit).power(2))) root += bit;
    return root;
}

Result beatty(const Arguments& x) {
    const auto root = static_cast<__int128>(floor_times_root(magnitude(x[0]), magnitude(x[2])));
    const __int128 top = __int128{x[0]} * x[1] + root;
    return narrow(top / x[3] - (top % x[3] < 0 ? 1 : 0));
}

using Growth = Function::Growth;
using Form = Function::Form;
constexpr std::int64_t unbounded = least_integer;

constexpr auto function_table = std::to_array<Function>({
    {"min", "a, b", 2, minimum_of, Growth::any, {unbounded, unbounded}, Form::folded},
    {"max", "a, b", 2, maximum_of, Growth::any, {unbounded, unbounded}, Form::folded},
    {"abs", "n", 1, absolute_value, Growth::within},
    {"gcd", "a, b", 2, common_divisor, Growth::within, {unbounded, unbounded}, Form::folded},
    {"lcm", "a, b", 2, common_multiple, Growth::any, {unbounded, unbounded}, Form::folded},
    {"isqrt", "n", 1, square_root, Growth::rising, {0}},
    {"is_square", "n", 1, square_test, Growth::flag},
    {"triangular_root", "n", 1, triangular_root, Growth::rising, {0}},
    {"popcount", "n", 1, count_ones, Growth::digits},
    {"ctz", "n", 1, trailing_zeros, Growth::digits},
    {"bit_length", "n", 1, count_bits, Growth::rising},
    {"odd_part", "n", 1, odd_part, Growth::within, {0}},
    {"valuation", "n, p", 2, valuation, Growth::digits, {unbounded, 2}},
    {"ilog", "n, base", 2, integer_log, Growth::rising, {0, 2}, Form::decimal},
    {"digit", "n, place, base", 3, digit_at, Growth::within, {0, 0, 2}, Form::decimal},
    {"digit_sum", "n, base", 2, digit_sum, Growth::within, {0, 2}, Form::decimal},
    {"is_prime", "n", 1, prime_test, Growth::flag},
    {"omega", "n", 1, distinct_primes, Growth::digits, {0}},
    {"big_omega", "n", 1, all_primes, Growth::digits, {0}},
    {"least_prime_factor", "n", 1, least_prime_factor, Growth::within, {0}},
    {"greatest_prime_factor", "n", 1, greatest_prime_factor, Growth::within, {0}},
    {"divisor_count", "n", 1, divisor_count, Growth::within, {0}},
    {"prime_count", "n", 1, primes_up_to, Growth::rising, {0}},
    {"fibonacci", "i", 1, nth_fibonacci, Growth::rising, {0}},
    {"is_fibonacci", "n", 1, fibonacci_test, Growth::flag},
    {"zeckendorf_least", "n", 1, zeckendorf_least, Growth::within, {0}},
    {"beatty", "n, a, b, c", 4, beatty, Growth::any, {0, unbounded, 0, 1}},
});

}  // namespace

std::span<const Function> functions() {
    return function_table;
}

std::optional<std::size_t> find_function(std::string_view name) {
    for (std::size_t i = 0; i < function_table.size(); ++i)
        if (function_table[i].name == name) return i;
    return std::nullopt;
}

}  // namespace grundy::detail::rule
