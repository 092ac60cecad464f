#pragma once

#include <string>
#include <string_view>

#include "core/files.hpp"
#include "grundy/values.hpp"

namespace grundy::detail {

/// Computes a game's values and passes them to `sink` as they become known, in one of the formats
/// "table", "csv", "bfile", "json" and "npy". Nothing is written before the first value is known.
void write_values(const Game& game, const ValuesOptions& options, std::string_view format,
                  const ByteSink& sink, const Limits& limits);

}  // namespace grundy::detail
