#include "long_chains.hpp"

#include "grundy/custom.hpp"

namespace grundy::test {

Nimber value_of_falling_chain(int length) {
    const auto game = custom<std::int64_t>([](std::int64_t n, auto& move) {
        if (n > 0) move(n - 1);
    });
    return game.value(length);
}

}  // namespace grundy::test
