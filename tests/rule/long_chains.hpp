#pragma once

#include "grundy/types.hpp"

namespace grundy::test {

/// By a lambda game whose one move takes 1. It is apart from its test so that it is optimised.
[[nodiscard]] Nimber value_of_falling_chain(int length);

}  // namespace grundy::test
