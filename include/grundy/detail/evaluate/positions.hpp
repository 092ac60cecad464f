#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "grundy/detail/core/hash.hpp"
#include "grundy/error.hpp"

// What the library can tell about a user's type of position.
namespace grundy::detail {

template <typename T>
concept Integer = std::is_integral_v<T> && sizeof(T) <= sizeof(std::int64_t);
template <typename T>
concept TupleLike = requires { std::tuple_size<T>::value; };
template <typename T>
concept Iterable = requires(const T& items) { std::begin(items) != std::end(items); };
template <typename T>
concept HasStandardHash = requires(const T& item) { std::hash<T>{}(item); };
template <typename T>
concept IntegerList =
    std::is_same_v<T, std::vector<typename T::value_type>> && Integer<typename T::value_type>;

/// Calls `visit` on each member of a pair, tuple, array or container.
template <typename T, typename Visit>
void for_each_member(T& whole, Visit visit) {
    if constexpr (TupleLike<std::remove_const_t<T>>)
        std::apply([&](auto&... members) { (visit(members), ...); }, whole);
    else
        for (auto&& member : whole) visit(member);
}

/// How many integers a position is: 1 for an integer, the length of a pair, tuple or array of them, or else
/// 0.
template <typename T>
inline constexpr std::size_t dimensions = Integer<T> ? 1 : 0;
template <TupleLike T>
inline constexpr std::size_t dimensions<T> = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return (Integer<std::tuple_element_t<Index, T>> && ...) ? sizeof...(Index) : 0;
}(std::make_index_sequence<std::tuple_size_v<T>>{});

/// Calls `visit` on each integer of a position that is made of them.
template <typename T, typename Visit>
void for_each_number(T& position, Visit visit) {
    if constexpr (Integer<std::remove_const_t<T>>)
        visit(position);
    else
        for_each_member(position, visit);
}

/// `std::hash`, extended to pairs, tuples, arrays and containers.
struct MemberwiseHash {
    template <typename T>
    std::size_t operator()(const T& item) const {
        static_assert(
            HasStandardHash<T> || TupleLike<T> || Iterable<T>,
            "specialise std::hash for the position, or name a hash: grundy::custom<Position, Hash>");
        if constexpr (HasStandardHash<T>) {
            return std::hash<T>{}(item);
        } else {
            // Equal unordered containers may list their members differently.
            constexpr bool is_unordered = requires { typename T::hasher; };
            std::uint64_t hash = 1;
            for_each_member(item, [&](const auto& member) {
                hash = is_unordered ? hash + mix_hash(1, (*this)(member)) : mix_hash(hash, (*this)(member));
            });
            return static_cast<std::size_t>(hash);
        }
    }
};

/// What malloc takes for one block, beside its content.
inline constexpr std::uint64_t allocation_bytes = 24;

/// An estimate of the bytes that a position holds outside itself, as a string or a vector does.
template <typename T>
std::uint64_t outside_bytes([[maybe_unused]] const T& position) {
    std::uint64_t bytes = 0;
    if constexpr (requires { position.outside_bytes(); }) {
        bytes = position.outside_bytes();
    } else if constexpr (!std::is_trivially_destructible_v<T> && TupleLike<T>) {
        for_each_member(position, [&](const auto& member) { bytes += outside_bytes(member); });
    } else if constexpr (!std::is_trivially_destructible_v<T> && Iterable<T>) {
        // A set or a list has a block, with its links, for each member.
        constexpr std::uint64_t node = requires { position.capacity(); } ? 0 : 2 * allocation_bytes;
        bytes = allocation_bytes;
        for (const auto& member : position) bytes += node + sizeof member + outside_bytes(member);
    }
    return bytes;
}

/// A user's optional ways to make positions fewer. Either may be empty.
template <typename Position>
struct Reduction {
    std::function<std::vector<Position>(const Position&)> split;
    std::function<Position(const Position&)> symmetry;

    [[nodiscard]] bool is_set() const { return split || symmetry; }

    [[nodiscard]] std::vector<Position> apply(std::span<const Position> sum) const {
        std::vector<Position> parts;
        for (const Position& whole : sum)
            for (Position& part : split ? split(whole) : std::vector<Position>(1, whole))
                parts.push_back(symmetry ? symmetry(part) : std::move(part));
        return parts;
    }
};

/// A position for an error message.
template <typename T>
std::string describe_position(const T& position) {
    if constexpr (Integer<T>) {
        return std::to_string(position);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        return std::string(position);
    } else if constexpr (requires { std::string(to_string(position)); }) {
        return to_string(position);
    } else if constexpr (TupleLike<T> || Iterable<T>) {
        std::string text;
        for_each_member(position, [&](const auto& member) {
            text += (text.empty() ? "" : ",") + describe_position(member);
        });
        return "(" + text + ")";
    } else {
        return "?";
    }
}

/// A position as the engine keeps it.
using Numbers = std::vector<std::int64_t>;

template <typename To, typename From>
To convert_exactly(From number) {
    const auto result = static_cast<To>(number);
    if (static_cast<From>(result) != number || (result > To{}) != (number > From{}))
        throw InputError("the number " + std::to_string(number) +
                         " is out of range for a position of this game");
    return result;
}

template <typename T>
Numbers to_numbers(const T& position) {
    Numbers numbers;
    for_each_number(position, [&](auto number) { numbers.push_back(convert_exactly<std::int64_t>(number)); });
    return numbers;
}

template <typename T>
T from_numbers(const Numbers& numbers) {
    T position{};
    if constexpr (IntegerList<T>) position.resize(numbers.size());
    const std::int64_t* next = numbers.data();
    for_each_number(position,
                    [&]<typename Number>(Number& number) { number = convert_exactly<Number>(*next++); });
    return position;
}

}  // namespace grundy::detail
