#include "core/fail.hpp"
#include "engine/sum.hpp"

namespace grundy::detail {

Solution solve_misere(std::span<const Part> /*parts*/, const SolveOptions& /*options*/, Budget& /*budget*/) {
    fail_input("this convention is not supported");
}

}  // namespace grundy::detail
