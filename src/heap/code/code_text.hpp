#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "heap/code/heap_code.hpp"

namespace grundy::detail {

inline constexpr std::size_t most_code_digits = 100'000;

/// Reads a code such as `0.77`, `.3F`, `0.[37]` or `4!.0`; code_text.cpp has the grammar.
/// Throws InputError that names the character and the cause.
[[nodiscard]] HeapCode parse_code(std::string_view text);

/// The normal form of a code with a list that a file names, whose entries may overlap, as in `0.{2,2?+}`.
/// Any other text comes back as it is.
[[nodiscard]] std::string respell_stored_code(std::string_view text);

/// The normal form, which `parse_code` reads back. A code past the limit of digits, which only a list
/// of takes can give, is described instead, as in `take 2-3: 7, take 1000000000: 7`.
[[nodiscard]] std::string format_code(const HeapCode& code);

/// Reads positive numbers and ranges between commas, such as `2,5,10-14,1e9`, into the code that has
/// `digit` at each. `what` names one of them in errors: "an amount".
[[nodiscard]] HeapCode parse_takes(std::string_view text, Digit digit, std::string_view what);

/// The takes of a finite code in the form that `parse_takes` reads.
[[nodiscard]] std::string format_takes(const HeapCode& code);

}  // namespace grundy::detail
