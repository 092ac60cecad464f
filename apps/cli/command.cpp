#include "cli/command.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace grundy::cli {

namespace {

std::vector<Command>& registered_commands() {
    static std::vector<Command> list;
    return list;
}

auto help_rank(const Command& command) {
    constexpr std::array<std::string_view, 16> order = {
        "solve", "values", "period", "judge",    "survey", "count", "guess",  "check",
        "emit",  "stress", "genus",  "quotient", "play",   "plot",  "nimber", "games"};
    return std::find(order.begin(), order.end(), command.name) - order.begin();
}

}  // namespace

const std::vector<Parameter>& common_flags() {
    using Kind = Parameter::Kind;
    static const std::vector<Parameter> flags = {
        {"--json", Kind::flag, "", "Print one JSON object"},
        {"--threads", Kind::value, "N", "Threads to use (default: all cores)"},
        {"--memory", Kind::value, "SIZE", "Memory to use, such as 512M (default: half of the machine's)"},
        {"--timeout", Kind::value, "SECONDS", "Exit with status 3 after this long"},
        {"--set", Kind::values, "NAME=VALUE", "Give a rule's parameter a value"},
        {"--quiet", Kind::flag, "", "Show no progress and no notes"},
    };
    return flags;
}

const std::vector<Command>& commands() {
    return registered_commands();
}

Registration::Registration(Command command) {
    auto& list = registered_commands();
    const auto later = std::find_if(list.begin(), list.end(), [&](const Command& other) {
        return help_rank(other) > help_rank(command);
    });
    list.insert(later, std::move(command));
}

}  // namespace grundy::cli
