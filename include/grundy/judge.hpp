#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "grundy/limits.hpp"

namespace grundy {

struct JudgeOptions {
    std::string input_name = "input";               ///< stands before the line in error messages
    std::function<void(std::string_view)> on_note;  ///< takes remarks that are no part of the answer
};

/// Takes the next piece of a text, which is valid during the call.
using TextSink = std::function<void(std::string_view)>;

/// Answers the input of a contest problem, named as `s-nim` or as `poj2960`, in that contest's format.
/// The input is UTF-8, or UTF-16 with a byte-order mark. At bad input it throws InputError, after the
/// answers to the cases before it.
void judge(std::string_view problem, std::string input, const TextSink& output,
           const JudgeOptions& options = {}, const Limits& limits = {});

}  // namespace grundy
