#pragma once

#include <functional>
#include <string>

#include "grundy/period.hpp"
#include "grundy/values.hpp"
#include "plot/frame.hpp"

namespace grundy::detail::drawing {

/// The data of a chart. It is read twice, for its range and then to be drawn, and never kept.
struct Series {
    std::string game;
    Scale positions;                             ///< the heaps, or each number of the pairs
    std::function<void(const ValueSink&)> read;  ///< as `stream_values`
};

/// Values against heap size: a dot for each heap, or a density where there are many.
/// `find_period` is called once the values are known.
void draw_heap_chart(Figure& figure, const Series& series, const std::function<Period()>& find_period);

/// The values of pairs, the first number upwards and the second to the right.
void draw_heat_map(Figure& figure, const Series& series);

}  // namespace grundy::detail::drawing
