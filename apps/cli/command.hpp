#pragma once

#include <string>
#include <vector>

namespace grundy::cli {

class Arguments;

/// A flag (`--to`) or a positional argument (`GAME`) of a command.
struct Parameter {
    enum class Kind {
        flag,            ///< --explain
        value,           ///< --to N, or one positional word
        optional_value,  ///< --verify or --verify=N
        values,          ///< a flag that may be repeated, or the remaining positional words
    };
    std::string name;  ///< a short alias goes first: "-o,--output"
    Kind kind = Kind::value;
    std::string placeholder;  ///< "N"; with bars, as in "cpp|python", the only words allowed
    std::string help;
    bool required = false;
};

/// A command, described without the parser, whose header takes long to compile.
/// Every command also takes the common flags.
struct Command {
    std::string name;
    std::string summary;
    std::vector<Parameter> parameters;
    std::vector<std::string> examples;  ///< whole command lines
    /// Returns the exit status, or throws one of the library's errors.
    int (*run)(const Arguments&) = nullptr;
};

[[nodiscard]] const std::vector<Parameter>& common_flags();

/// Every command, in the order of the help.
[[nodiscard]] const std::vector<Command>& commands();

/// Each file in commands/ defines one of these.
struct Registration {
    explicit Registration(Command command);
};

}  // namespace grundy::cli
