#include "core/text.hpp"

#include <algorithm>
#include <numeric>

namespace grundy::detail {

namespace {

constexpr std::string_view white_space = " \t\n\r\f\v";

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
    const auto first = text.find_first_not_of(white_space);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(white_space) - first + 1);
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const auto end = std::min(text.find(separator, start), text.size());
        pieces.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return pieces;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (auto start = text.find_first_not_of(white_space); start != std::string_view::npos;) {
        const auto end = text.find_first_of(white_space, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(white_space, end);
    }
    return words;
}

std::string join(std::span<const std::string> items, std::string_view separator) {
    std::string result;
    for (std::size_t i = 0; i < items.size(); ++i) result.append(i == 0 ? "" : separator).append(items[i]);
    return result;
}

std::string join(std::span<const std::int64_t> numbers, std::string_view separator) {
    std::vector<std::string> items;
    items.reserve(numbers.size());
    for (const auto number : numbers) items.push_back(std::to_string(number));
    return join(items, separator);
}

std::string suggest(std::string_view typed, std::span<const std::string> names) {
    const std::string lowered = lower_case(typed.substr(0, 100));
    const std::string* nearest = nullptr;
    std::size_t least = lowered.size() / 2 + 2;
    for (const auto& name : names) {
        const bool begins_it = lowered.size() >= 3 && name.starts_with(lowered);
        const std::size_t distance =
            std::min(edit_distance(lowered, lower_case(name)), begins_it ? 2 : least);
        if (distance >= least) continue;
        least = distance;
        nearest = &name;
    }
    return nearest != nullptr ? "; did you mean '" + *nearest + "'?" : "";
}

}  // namespace grundy::detail
