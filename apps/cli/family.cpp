#include "cli/family.hpp"

#include "core/fail.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"

namespace grundy::cli {

Family read_family(const Arguments& arguments) {
    Family family{.game = arguments.text("GAME")};
    for (const auto& word : arguments.words("--set")) {
        const auto equals = word.find('=');
        if (equals == std::string::npos || equals == 0)
            detail::fail_input("--set takes NAME=VALUE or NAME=A..B, as in K=1..8, but has {}",
                               detail::quote(word));
        const std::string name(detail::trim(std::string_view(word).substr(0, equals)));
        const detail::Range range = detail::parse_range(word.substr(equals + 1), "--set " + name);
        family.parameters.push_back({name, range.first, range.last});
    }
    return family;
}

}  // namespace grundy::cli
