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
    while (size_ == 0 && next_ < text_.size()) {
        ++line_number_;
        line_start_ = next_;
        if (table_separator_ == 0 || !split_table_row()) split_line();
    }
    if (size_ > 2 && size_ <= table_columns_) size_ = 2;
    return size_ > 0;
}

void FieldReader::start_table() {
    table_columns_ = size_;
    const std::size_t separator = text_.find_first_of(",;\t", line_start_);
    if (separator < next_) table_separator_ = text_[separator];
}

void FieldReader::add_field(std::string_view field) {
    if (field.empty()) return;
    if (size_ < fields_.size()) fields_[size_] = field;
    ++size_;
}

// Leaves rows with quotes or comments to `split_line`.
bool FieldReader::split_table_row() {
    const std::string_view row = text_.substr(next_, text_.find('\n', next_) - next_);
    const auto cells = split(row, table_separator_);
    if (cells.size() == 1) return false;
    // An empty cell must not let a later column pass for a vertex.
    const auto is_empty = [](std::string_view cell) { return trim(cell).empty() || cell == R"("")"; };
    if (table_columns_ > 2 && (is_empty(cells[0]) || is_empty(cells[1])) &&
        !std::all_of(cells.begin(), cells.end(), is_empty))
        fail("the first two columns must each hold a vertex");
    if (row.find_first_of("\"#%/") != std::string_view::npos) return false;
    for (const auto cell : cells) add_field(trim(cell));
    next_ += row.size() + 1;
    return true;
}

void FieldReader::split_line() {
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
            add_field(text_.substr(start + 1, close - start - 1));
            place = close + 1;
        } else {
            // A comment may follow a number directly, but C# is a name.
            while (place < text_.size() && text_[place] >= '0' && text_[place] <= '9') ++place;
            if (place < text_.size() && text_[place] != '#')
                while (place < text_.size() && !ends_field[static_cast<unsigned char>(text_[place])]) ++place;
            add_field({text_.data() + start, place - start});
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
