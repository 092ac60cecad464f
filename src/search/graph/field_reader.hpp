#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace grundy::detail {

/// Walks the lines of a graph file that hold anything but comments, and splits them into fields.
///
/// Spaces, tabs, commas, semicolons and bars separate fields, and double quotes protect them. A field
/// that starts with `#`, `%`, `//` or `{` ends its line. Copy a reader to look ahead.
class FieldReader {
public:
    /// `name` stands in error messages.
    FieldReader(std::string_view text, std::string_view name) : text_(text), name_(name) {}

    /// Moves to the next line with a field; false at the end of the text.
    bool next_line();

    /// Takes this line as the titles of a table. Later lines that hold the same comma, semicolon or tab are
    /// split only there, so that names may hold spaces; and they keep only their first two fields, if they
    /// have no more than the titles.
    void start_table();

    /// How many fields the line has. Only the first five can be read.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::string_view operator[](std::size_t index) const { return fields_[index]; }
    /// The line, quoted for a message.
    [[nodiscard]] std::string quoted_line() const;

    /// Throws InputError that names the file and the line.
    [[noreturn]] void fail(std::string_view message) const;

private:
    void split_line();
    bool split_table_row();
    void add_field(std::string_view field);

    std::string_view text_;
    std::string_view name_;
    std::size_t next_ = 0;
    std::size_t line_start_ = 0;
    std::size_t line_number_ = 0;
    std::array<std::string_view, 5> fields_;
    std::size_t size_ = 0;
    char table_separator_ = 0;
    std::size_t table_columns_ = 0;
};

}  // namespace grundy::detail
