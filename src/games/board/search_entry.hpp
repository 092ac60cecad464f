// A search with its table, behind an interface that is the same for all rules.
#pragma once

#include <type_traits>
#include <utility>

#include "core/checkpoint_file.hpp"
#include "core/fail.hpp"
#include "games/board/kayles_graph.hpp"
#include "grundy/detail/search_engine.hpp"

namespace grundy::detail {

inline void require_in_search_checkpoint(bool holds) {
    if (!holds) fail_input("the checkpoint does not hold the tables of a board search");
}

template <typename Key>
void write_key(CheckpointWriter& writer, const Key& key) {
    if constexpr (std::is_same_v<Key, GraphForm>) {
        writer.write_number(key.size());
        writer.write(key.data(), key.size() * sizeof(char16_t));
    } else {
        writer.write(&key, sizeof key);
    }
}

template <typename Key>
Key read_key(CheckpointReader& reader) {
    Key key{};
    if constexpr (std::is_same_v<Key, GraphForm>) {
        const std::uint64_t length = reader.read_number();
        require_in_search_checkpoint(length <= reader.remaining() / sizeof(char16_t));
        key.resize(static_cast<std::size_t>(length));
        reader.read(key.data(), key.size() * sizeof(char16_t));
    } else {
        reader.read(&key, sizeof key);
    }
    return key;
}

class SearchEntry {
public:
    virtual ~SearchEntry() = default;
    [[nodiscard]] virtual std::uint64_t bytes() const = 0;
    [[nodiscard]] virtual std::uint64_t positions_searched() const = 0;
    virtual void allow(std::uint64_t bytes) = 0;
    /// Other threads may be searching meanwhile.
    virtual void save(CheckpointWriter& writer) const = 0;
    virtual void load(CheckpointReader& reader) = 0;
};

template <typename Rules>
class SearchEntryOf final : public SearchEntry {
public:
    using Key = typename Rules::Position;

    explicit SearchEntryOf(Rules rules) : engine_(std::move(rules)) {}

    [[nodiscard]] SearchEngine<Rules>& engine() { return engine_; }
    std::uint64_t bytes() const override { return engine_.table().bytes(); }
    std::uint64_t positions_searched() const override { return engine_.positions_searched(); }
    void allow(std::uint64_t bytes) override { engine_.table().allow(bytes); }

    void save(CheckpointWriter& writer) const override {
        engine_.table().for_each([&](const Key& key, Knowledge known) {
            writer.write_number(known.word());
            write_key(writer, key);
        });
        writer.write_number(0);
    }

    void load(CheckpointReader& reader) override {
        for (std::uint64_t word = reader.read_number(); word != 0; word = reader.read_number())
            engine_.restore(read_key<Key>(reader), Knowledge(word));
    }

private:
    SearchEngine<Rules> engine_;
};

}  // namespace grundy::detail
