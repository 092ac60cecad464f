#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/command.hpp"

namespace grundy::cli {

struct Invocation {
    const Command* command;
    Arguments arguments;
};

/// Reads the words after the program's name. Returns nothing where it printed the help or the
/// version instead. Throws InputError.
[[nodiscard]] std::optional<Invocation> parse_command_line(std::vector<std::string> words);

}  // namespace grundy::cli
