#include "search/graph/field_reader.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "core/text.hpp"

namespace grundy::detail {

namespace {

constexpr auto ends_field = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t\r\v\f\n,;|")) table[static_cast<unsigned char>(c)] = true;
    return table;
}();

}  // namespace

bool FieldReader::next_line() {
    size_ = 0;
    while (size_ == 0 && next_ < text_.size()) split_line();
    return size_ > 0;
}

void FieldReader::add_field(std::size_t start, std::size_t end) {
    if (end == start) return;
    if (size_ < fields_.size()) fields_[size_] = {text_.data() + start, end - start};
    ++size_;
}

void FieldReader::split_line() {
    ++line_number_;
    line_start_ = next_;
    std::size_t place = next_;
    while (place < text_.size() && text_[place] != '\n') {
        const std::size_t start = place;
        const char first = text_[place];
        if (ends_field[static_cast<unsigned char>(first)]) {
            ++place;
        } else if (first == '#' || first == '%' || first == '{' ||
                   (first == '/' && text_.substr(place, 2) == "//")) {
            place = std::min(text_.find('\n', place), text_.size());
        } else if (const auto close = first == '"' ? text_.find_first_of("\"\n", place + 1) : text_.size();
                   close < text_.size() && text_[close] == '"') {
            add_field(start + 1, close);
            place = close + 1;
        } else {
            while (place < text_.size() && !ends_field[static_cast<unsigned char>(text_[place])]) ++place;
            add_field(start, place);
        }
    }
    next_ = place + 1;
}

std::string FieldReader::quoted_line() const {
    return quote(trim(text_.substr(line_start_, next_ - 1 - line_start_)));
}

void FieldReader::fail(std::string_view message) const {
    fail_input("{}:{}: {}", name_, line_number_, message);
}

}  // namespace grundy::detail
