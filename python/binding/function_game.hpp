#pragma once

#include <pybind11/pybind11.h>

#include <string>
#include <utility>

#include "grundy/game.hpp"

namespace grundy::python {

/// The game of a FunctionRules of grundy/_function.py, in two forms that share their values. The second is
/// for tables, patterns and counts: an option that is not `length` numbers is an InputError there.
///
/// They only borrow `rules`, so that Python's collector sees every reference to the user's function.
[[nodiscard]] std::pair<Game, Game> function_games(pybind11::handle rules, const std::string& name,
                                                   const std::string& key, std::size_t length, bool is_pruned,
                                                   bool by_proof_numbers);

}  // namespace grundy::python
