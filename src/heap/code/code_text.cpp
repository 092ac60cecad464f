// The grammar of a heap code, whose meaning is in docs/games.md:
//
//     code     = digit* "." digit* [ "[" digit* "]" ]
//     digit    = ( letter | "&" number ";" | "*" | "{" list "}" ) [ modifier ]
//     list     = count [ modifier ] { "," count [ modifier ] } [ "+" ]
//     modifier = "!" | "?" | "="
//
// Modifiers do not affect the counts 0 and 1, and a list has them inside it or after it, not both. A move
// that adds a counters (a may be 0) leaves only smaller heaps if it leaves at least a + 2, or k pairwise
// unequal ones where k (k - 1) / 2 > a. Other such moves are refused.
#include "heap/code/code_text.hpp"

#include <array>
#include <bit>
#include <limits>
#include <utility>

#include "core/fail.hpp"
#include "core/text.hpp"

namespace grundy::detail {

namespace {

constexpr std::string_view digit_letters = "0123456789ABCDEFGHIJKLMNOPQRSTUV";
constexpr std::uint64_t every_count = std::numeric_limits<std::uint64_t>::max();

struct Modifier {
    std::string_view sign;
    Sorts sorts;
};
constexpr std::array<Modifier, 4> modifiers = {
    {{"", any_split}, {"!", all_unequal}, {"?", not_all_equal}, {"=", all_equal}}};

class CodeParser {
public:
    /// CGSuite reads a list whose entries overlap as another game than their union.
    enum class Overlaps { refused, united };

    CodeParser(std::string_view text, Overlaps overlaps) : text_(text), overlaps_(overlaps) {}

    HeapCode parse() {
        std::vector<Digit> digits = read_digits();
        const std::int64_t whole = std::ssize(digits);
        if (done()) fail_input("the heap code {} has no point: Kayles, for example, is 0.77", quote(text_));
        if (peek() == '[') fail("only digits after the point can repeat");
        if (!accept('.')) fail_unexpected();
        for (const Digit& digit : read_digits()) digits.push_back(digit);
        std::vector<Digit> cycle = read_cycle();
        if (!done()) fail_unexpected();
        if (digits.empty() && cycle.empty()) fail("there is no digit");

        std::vector<DigitRun> runs;
        std::int64_t take = 1 - whole;
        for (const Digit& digit : digits) {
            runs.push_back({take, take, digit});
            ++take;
        }
        try {
            return HeapCode(runs, take, std::move(cycle));
        } catch (const InputError& error) {
            fail_input("in the heap code {}, {}", quote(text_), error.what());
        }
    }

private:
    [[nodiscard]] bool done() const { return at_ == text_.size(); }
    [[nodiscard]] char peek() const { return done() ? '\0' : text_[at_]; }

    bool accept(char letter) {
        if (done() || peek() != letter) return false;
        ++at_;
        return true;
    }

    [[noreturn]] void fail(std::string_view cause) const {
        fail_input("in the heap code {}, at {}: {}", quote(text_),
                   done() ? "its end" : fmt::format("character {}", at_ + 1), cause);
    }

    [[noreturn]] void fail_unexpected() const {
        if (peek() == '.') fail("a code has one point, outside any brackets");
        if (peek() == '[') fail("a code has one [...]");
        if (peek() == ']') fail("this ] closes no [");
        if (trim(text_.substr(at_, 1)).empty()) fail("a code has no spaces");
        if (std::string_view("!?=").find(peek()) != std::string_view::npos)
            fail("a modifier follows a digit, and a digit has at most one");
        fail(fmt::format("{} is not a digit; digits are 0-9, A-V, *, &N; and {{...}}",
                         quote(text_.substr(at_, 1))));
    }

    std::vector<Digit> read_cycle() {
        if (!accept('[')) return {};
        std::vector<Digit> cycle = read_digits();
        if (done()) fail("the [ is not closed by ]");
        if (!accept(']')) fail_unexpected();
        if (!done()) fail("nothing may follow the ], as the digits in brackets repeat for ever");
        return cycle;
    }

    std::vector<Digit> read_digits() {
        std::vector<Digit> digits;
        while (const auto digit = read_digit()) {
            // The 0 of "0." is not counted.
            if (digit_count_++ > most_code_digits)
                fail_input("the heap code {} is past the limit of {} digits", quote(text_), most_code_digits);
            digits.push_back(*digit);
        }
        return digits;
    }

    std::optional<Digit> read_digit() {
        if (accept('{')) return read_list();
        if (accept('*')) return Digit(every_count, read_modifier(), true);
        if (accept('&')) {
            const std::uint64_t counts = read_decimal(every_count, "the number after &");
            if (!accept(';')) fail("the number after & must end with ;");
            return Digit(counts, read_modifier());
        }
        const bool lower = peek() >= 'a' && peek() <= 'z';
        const auto counts = digit_letters.find(lower ? static_cast<char>(peek() - 'a' + 'A') : peek());
        if (counts == std::string_view::npos) return std::nullopt;
        ++at_;
        return Digit(counts, read_modifier());
    }

    Digit read_list() {
        Digit digit;
        bool modified = false;
        bool endless = false;
        do {
            const std::size_t start = at_;
            const std::uint64_t count = read_decimal(Digit::max_count, "a count of heaps");
            const Sorts sorts = read_modifier();
            modified = modified || sorts != any_split;
            endless = accept('+');
            const Digit entry((endless ? every_count : 1) << count, sorts, endless);
            if (const auto shared = digit.counts() & entry.counts();
                shared != 0 && overlaps_ == Overlaps::refused) {
                at_ = start;
                fail(
                    fmt::format("the entries overlap at {} heaps: list each count once, and put + after the "
                                "greatest, as in {{2,5+}}",
                                std::countr_zero(shared)));
            }
            digit = digit | entry;
        } while (!endless && accept(','));
        if (!accept('}')) fail(endless ? "a + must end its list" : "a list goes on with , or ends with }");
        const Sorts sorts = read_modifier();
        if (sorts == any_split) return digit;
        --at_;
        if (modified) fail("a list has modifiers inside it or one after it, but not both");
        ++at_;
        return Digit(digit.counts(), sorts, endless);
    }

    Sorts read_modifier() {
        for (const auto& modifier : modifiers)
            if (!modifier.sign.empty() && accept(modifier.sign[0])) return modifier.sorts;
        return any_split;
    }

    std::uint64_t read_decimal(std::uint64_t most, std::string_view what) {
        const std::size_t start = at_;
        std::uint64_t number = 0;
        for (; peek() >= '0' && peek() <= '9'; ++at_) {
            const auto figure = static_cast<std::uint64_t>(peek() - '0');
            if (number > (most - figure) / 10) {
                at_ = start;
                fail(fmt::format("{} must be at most {}", what, most));
            }
            number = number * 10 + figure;
        }
        if (at_ == start) fail(fmt::format("{} is missing", what));
        return number;
    }

    std::string_view text_;
    Overlaps overlaps_;
    std::size_t at_ = 0;
    std::size_t digit_count_ = 0;
};

// The fewest modifiers that together allow `sorts`.
std::vector<Modifier> modifiers_for(Sorts sorts) {
    for (const auto& modifier : modifiers)
        if (modifier.sorts == sorts) return {modifier};
    if (sorts == no_split) return {};
    return {modifiers[1], modifiers[3]};
}

std::string format_list(const Digit& digit) {
    const Sorts beyond = digit.sorts(Digit::max_count + 1);
    int tail = Digit::max_count + 1;
    const Digit tail_digit(every_count, beyond);
    while (digit.endless() && tail > 0 && tail_digit.sorts(tail - 1) == digit.sorts(tail - 1)) --tail;

    std::vector<std::string> items;
    for (int count = 0; count < tail; ++count) {
        for (const auto& modifier : modifiers_for(digit.sorts(count)))
            items.push_back(fmt::format("{}{}", count, modifier.sign));
    }
    if (digit.endless()) items.push_back(fmt::format("{}{}+", tail, modifiers_for(beyond)[0].sign));
    return "{" + join(items, ",") + "}";
}

std::string format_digit(const Digit& digit) {
    const std::uint64_t counts = digit.counts();
    for (const auto& modifier : modifiers) {
        if (digit != Digit(counts, modifier.sorts, digit.endless())) continue;
        const std::string sign(modifier.sign);
        if (counts < digit_letters.size()) return digit_letters[counts] + sign;
        if (counts == every_count && digit.endless()) return "*" + sign;
        return format_list(Digit(counts, any_split, digit.endless())) + sign;
    }
    return format_list(digit);
}

std::string format_cycle(const HeapCode& code) {
    std::string text;
    for (const auto& digit : code.cycle()) text += format_digit(digit);
    return text.empty() ? text : '[' + text + ']';
}

std::string describe_long_code(const HeapCode& code) {
    std::vector<std::string> items;
    for (const auto& run : code.runs())
        items.push_back(fmt::format("take {}{}: {}", run.first,
                                    run.last > run.first ? fmt::format("-{}", run.last) : "",
                                    format_digit(run.digit)));
    if (!code.finite())
        items.push_back(fmt::format("take {} and more: {}", code.cycle_start(), format_cycle(code)));
    return join(items, ", ");
}

// Where the two ends of a range meet. The minus of "2^20-1" belongs to the number.
std::pair<std::string_view, std::string_view> split_take_range(std::string_view item) {
    if (const auto dots = item.find(".."); dots != std::string_view::npos)
        return {item.substr(0, dots), item.substr(dots + 2)};
    const auto dash = item.find('-', 1);
    if (dash == std::string_view::npos) return {item, item};
    const auto is_power = [](std::string_view text) {
        return text.find_first_of("eE^") != std::string_view::npos;
    };
    const std::string_view left = item.substr(0, dash);
    const std::string_view right = item.substr(dash + 1);
    if (!is_power(left) || is_power(right)) return {left, right};
    const bool ascends = parse_unsigned(left, "a number") <= parse_unsigned(right, "a number");
    return ascends ? std::pair(left, right) : std::pair(item, item);
}

}  // namespace

HeapCode parse_code(std::string_view text) {
    return CodeParser(text, CodeParser::Overlaps::refused).parse();
}

std::string respell_stored_code(std::string_view text) {
    if (text.find('{') == std::string_view::npos) return std::string(text);
    try {
        return format_code(CodeParser(text, CodeParser::Overlaps::united).parse());
    } catch (const InputError&) {
        return std::string(text);
    }
}

std::string format_code(const HeapCode& code) {
    std::string text;
    const std::int64_t last =
        code.finite() ? std::max<std::int64_t>(code.largest_take(), 1) : code.cycle_start() - 1;
    if (last > static_cast<std::int64_t>(most_code_digits)) return describe_long_code(code);
    for (std::int64_t take = -code.most_added(); take <= last; ++take)
        text += format_digit(code.digit(take)) + (take == 0 ? "." : "");
    return text + format_cycle(code);
}

HeapCode parse_takes(std::string_view text, Digit digit, std::string_view what) {
    text = trim(text);
    if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
    std::vector<Range> takes;
    for (const auto piece : split(text, ',')) {
        const std::string_view item = trim(piece);
        if (item.empty()) fail_input("{} is missing in {}: write them as in 2,5 or 3-14", what, quote(text));
        const auto ends = split_take_range(item);
        if (ends.first.empty() || ends.second.empty())
            fail_input("the range {} needs both its ends, as in 3-14", quote(item));
        const Range range{parse_natural(ends.first, what), parse_natural(ends.second, what)};
        if (range.first > range.last)
            fail_input("the range {} is empty: it starts after it ends", quote(item));
        if (range.first == 0)
            fail_input("{} must be at least 1: a move that takes 0 could be repeated for ever", what);
        takes.push_back(range);
    }
    return HeapCode::with_digit(digit, std::move(takes));
}

std::string format_takes(const HeapCode& code) {
    std::string text;
    for (const auto& run : code.runs()) {
        if (!text.empty()) text += ',';
        text += std::to_string(run.first);
        if (run.last > run.first) text += (run.last - run.first == 1 ? ',' : '-') + std::to_string(run.last);
    }
    return text;
}

}  // namespace grundy::detail
