#pragma once

#include <functional>
#include <span>
#include <string>

#include "core/ruleset.hpp"

namespace grundy::detail {

/// Runs `work` while the first of `games` that has long work keeps it in the file `path`, and saves
/// at the end, even if a limit or an interruption ends the work. With an empty path, only runs it.
void with_checkpoint(std::span<Ruleset* const> games, const std::string& path, Budget& budget,
                     const std::function<void()>& work);

}  // namespace grundy::detail
