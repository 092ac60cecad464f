#pragma once

#include <cstdint>

namespace grundy {

/// A Grundy value: the size of the Nim heap that a position is equal to.
using Nimber = std::uint64_t;

/// Who wins with perfect play. The first player is the one to move.
enum class Winner { first, second, draw };

/// How an exact answer is known. A sum has the last of its parts' bases, in this order.
enum class Basis { theorem, period, computed };

/// How far a pattern can be trusted.
enum class Status { proven, conjectured, none };

}  // namespace grundy
