#include "function_game.hpp"

#include <optional>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "gil.hpp"
#include "grundy/search.hpp"

namespace grundy::python {

namespace {

namespace py = pybind11;
using detail::Numbers;

// What Python's allocator takes for a small object and its entries in the list and the dictionary.
constexpr double bytes_per_object = 250;

// A subclass, such as bool or a named tuple, is not a number here: it must come back as it went in.
std::optional<std::int64_t> as_natural(py::handle object) {
    if (!PyLong_CheckExact(object.ptr())) return std::nullopt;
    int overflow = 0;
    const std::int64_t number = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
    return number < 0 ? std::nullopt : std::optional(number);
}

std::optional<Numbers> as_numbers(py::handle object) {
    if (const auto number = as_natural(object)) return Numbers{*number};
    if (!PyTuple_CheckExact(object.ptr()) || PyTuple_GET_SIZE(object.ptr()) < 2) return std::nullopt;
    Numbers numbers;
    for (const py::handle item : py::reinterpret_borrow<py::tuple>(object)) {
        const auto number = as_natural(item);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

/// An int from 0 to 2^63-1 is the position {n}, and a tuple of two or more of those is its numbers. Any other
/// object is numbered when it is first seen, and is the position {-1 - number}.
struct PythonRules {
    using Position = Numbers;
    static constexpr bool is_serial = true;

    // These three need the GIL.

    [[nodiscard]] Position encode(py::handle object) const {
        if (auto natural = as_numbers(object)) return std::move(*natural);
        return {-1 - Reference([&] {
                         return PyObject_GetItem(numbers.ptr(), object.ptr());
                     }).cast<std::int64_t>()};
    }

    [[nodiscard]] std::vector<Position> encode_each(py::handle list) const {
        std::vector<Position> parts;
        parts.reserve(py::len(list));
        for (const py::handle part : list) parts.push_back(encode(part));
        return parts;
    }

    [[nodiscard]] py::object decode(const Position& position) const {
        if (position[0] < 0) return py::reinterpret_borrow<py::list>(objects)[-1 - position[0]];
        if (position.size() == 1) return py::int_(position[0]);
        py::tuple tuple(position.size());
        for (std::size_t i = 0; i < position.size(); ++i) tuple[i] = position[i];
        return tuple;
    }

    void options(const Position& position, OptionSink<Position>& sink) const {
        const WithGil gil;
        const Reference yielded = call_python(function, decode(position));
        const Reference iterator([&] { return PyObject_GetIter(yielded.ptr()); });
        for (bool is_wanted = true; is_wanted;) {
            const Reference option([&] { return PyIter_Next(iterator.ptr()); });
            if (!option) break;
            is_wanted =
                PyList_Check(option.ptr()) ? sink.add_sum(encode_each(option)) : sink.add(encode(option));
            sink.budget().require_memory(static_cast<double>(py::len(objects)) * bytes_per_object,
                                         "the positions that the function yields");
        }
        sink.budget().check();  // the function may have been slow
    }

    [[nodiscard]] std::string describe(const Position& position) const {
        const WithGil gil;
        return call_python(owner.attr("format"), decode(position)).cast<std::string>();
    }

    py::handle owner;
    py::handle function = owner.attr("options");
    py::handle numbers = owner.attr("numbers");
    py::handle objects = numbers.attr("objects");
};

template <Method By>
std::pair<Game, Game> games_of(const PythonRules& rules, detail::CustomText text, std::size_t length) {
    Search<PythonRules, By> search(rules);
    if (const py::handle split = rules.owner.attr("split"); !split.is_none())
        search = search.with_split([rules, split](const Numbers& position) {
            const WithGil gil;
            return rules.encode_each(call_python(split, rules.decode(position)));
        });
    if (const py::handle symmetry = rules.owner.attr("symmetry"); !symmetry.is_none())
        search = search.with_symmetry([rules, symmetry](const Numbers& position) {
            const WithGil gil;
            return rules.encode(call_python(symmetry, rules.decode(position)));
        });
    const auto as_numbers_only = [rules, length](const Numbers& position) {
        if (position.size() != length || position[0] < 0)
            detail::fail_input("this call needs positions such as {}, but a move leaves {}",
                               detail::join(Numbers(length, 3), ","),
                               detail::quote(rules.describe(position)));
        return position;
    };
    const Game for_sums = search.encoded_as(text, std::identity(), std::identity());
    text.is_heap = length == 1;
    text.length = length;
    return {for_sums, search.encoded_as(text, std::identity(), as_numbers_only)};
}

}  // namespace

std::pair<Game, Game> function_games(py::handle rules, const std::string& name, const std::string& key,
                                     std::size_t length, bool is_pruned, bool by_proof_numbers) {
    const PythonRules python{rules};
    const auto parse = [python](std::string_view text) {
        const WithGil gil;
        return python.encode(call_python(python.owner.attr("parse"), text));
    };
    const auto format = [python](const Numbers& position) { return python.describe(position); };
    const auto games = by_proof_numbers ? games_of<Method::proof_numbers>
                       : is_pruned      ? games_of<Method::pruned>
                                        : games_of<Method::table>;
    return games(python, {name, key, parse, format}, length);
}

}  // namespace grundy::python
