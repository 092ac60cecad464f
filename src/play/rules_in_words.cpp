#include "play/rules_in_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "core/text.hpp"
#include "games/registry.hpp"
#include "heap/code/heap_code.hpp"

namespace grundy::detail {

namespace {

// "1, 2 or 5"
std::string one_of(std::vector<std::string> choices) {
    std::string last = std::move(choices.back());
    choices.pop_back();
    return choices.empty() ? last : fmt::format("{} or {}", join(choices, ", "), last);
}

std::string heaps_in_words(const std::string& count, Sorts sorts) {
    switch (sorts) {
        case all_equal:
            return count + " equal heaps";
        case all_unequal:
            return count + " heaps of different sizes";
        case not_all_equal:
            return count + " heaps that are not all equal";
        case partly_equal:
            return count + " heaps of which some but not all are equal";
        case any_split:
            return count + " heaps";
        default:
            return count + ((sorts & partly_equal) != 0 ? " heaps of which some are equal"
                                                        : " heaps that are all equal or all different");
    }
}

std::string digit_in_words(const Digit& digit) {
    if (digit == Digit(3)) return "from one heap";
    if (digit == Digit(7)) return "side by side from one row, which a gap splits in two";
    std::vector<std::string> left;
    if (digit.sorts(0) != no_split) left.emplace_back("nothing");
    if (digit.sorts(1) != no_split) left.emplace_back("one heap");
    const int end = digit.endless() ? digit.tail_start() : digit.most_heaps() + 1;
    for (int count = 2; count < end; ++count)
        if (digit.sorts(count) != no_split)
            left.push_back(heaps_in_words(std::to_string(count), digit.sorts(count)));
    if (digit.endless()) left.push_back(heaps_in_words(fmt::format("{} or more", end), digit.sorts(end)));
    return "from one heap, and leave in its place " + one_of(std::move(left));
}

// A sentence for each distinct digit, with all the amounts that have it.
std::string code_in_words(const HeapCode& code) {
    std::vector<std::pair<Digit, std::vector<std::string>>> amounts;
    const auto add = [&](const Digit& digit, std::string amount) {
        if (digit.empty()) return;
        auto known = std::find_if(amounts.begin(), amounts.end(),
                                  [&](const auto& entry) { return entry.first == digit; });
        if (known == amounts.end()) known = amounts.insert(known, {digit, {}});
        known->second.push_back(std::move(amount));
    };
    for (const DigitRun& run : code.runs()) {
        if (run.last - run.first > 1) {
            add(run.digit, fmt::format("{} to {}", run.first, run.last));
            continue;
        }
        add(run.digit, std::to_string(run.first));
        if (run.last > run.first) add(run.digit, std::to_string(run.last));
    }
    const std::size_t period = code.cycle().size();
    for (std::size_t i = 0; i < period; ++i)
        add(code.cycle()[i],
            fmt::format("{}{}", static_cast<std::uint64_t>(code.cycle_start()) + i,
                        period == 1 ? " or more" : fmt::format(" plus any multiple of {}", period)));
    std::vector<std::string> sentences;
    sentences.reserve(amounts.size() + 1);
    for (const auto& [digit, list] : amounts)
        sentences.push_back(fmt::format("{} {} {}.", sentences.empty() ? "Take" : "Or take", one_of(list),
                                        digit_in_words(digit)));
    if (code.most_added() > 0) sentences.emplace_back("To take less than 0 is to add counters.");
    return sentences.empty() ? "There is no move." : join(sentences, " ");
}

const GameInfo* entry_named(std::string_view text) {
    std::string name = lower_case(trim(text.substr(0, text.find(':'))));
    std::replace(name.begin(), name.end(), '_', '-');
    for (const GameEntry& entry : registered_games()) {
        const GameInfo& info = entry.info;
        if (info.name.substr(0, info.name.find(':')) == name ||
            std::find(info.aliases.begin(), info.aliases.end(), name) != info.aliases.end())
            return &info;
    }
    return nullptr;
}

}  // namespace

std::string rules_in_words(const Ruleset& rules, std::string_view typed) {
    const HeapCode* code = rules.traits().code;
    const GameInfo* info = typed.find("->") == std::string_view::npos ? entry_named(typed) : nullptr;
    if (info == nullptr) return code == nullptr ? "" : code_in_words(*code);
    const auto colon = info->name.find(':');
    // A code's name may speak of a board that is not drawn, or of parameters.
    if (code != nullptr && (colon != std::string::npos || !code->has_only(Digit(7))))
        return code_in_words(*code);
    std::string words = info->rules;
    words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    if (!words.ends_with('.')) words += '.';
    if (colon == std::string::npos) return words;
    return fmt::format("{} Here {} is {}.", words, info->name.substr(colon + 1),
                       trim(typed.substr(typed.find(':') + 1)));
}

}  // namespace grundy::detail
