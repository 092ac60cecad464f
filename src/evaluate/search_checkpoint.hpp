#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "core/checkpoint_file.hpp"
#include "grundy/detail/evaluate/encoded_game.hpp"

namespace grundy::detail {

/// The tables of a game's searches in a file, which only gains: it keeps what memory has no room for.
/// docs/search.md has the layout.
class SearchCheckpoint {
public:
    /// Says which rules a search has.
    using Name = std::uint64_t;
    using Tables = std::map<Name, Facts>;

    /// A key is one unit of so many bytes, or else a count and that many.
    struct KeyLayout {
        std::size_t unit = 1;
        bool is_list = true;
    };
    using LayoutOf = std::function<KeyLayout(Name)>;

    /// Throws InputError if the file is damaged, in use or of another game.
    SearchCheckpoint(const std::string& path, const std::string& game, LayoutOf layout_of, Budget& budget);

    /// Adds to `table` all that the file has for it, or else the positions that were dearest to prove.
    void load(Name name, const Facts& table, Budget& budget) const;
    /// Other threads may be searching meanwhile.
    void save(const Tables& tables);
    [[nodiscard]] bool due() const { return file_.due(); }
    [[nodiscard]] bool exists() const { return exists_; }

private:
    /// Reads the table that begins here.
    void read_table(CheckpointReader& reader, Name name, const Facts::Visitor& visit) const;
    void write(CheckpointReader* old, const Tables& tables, CheckpointWriter& writer) const;

    CheckpointFile file_;
    LayoutOf layout_of_;
    bool exists_;
};

/// A game's checkpoint, while it has one, where the keys of its positions are lists of bytes.
class SavedTables {
public:
    /// The budget serves to read keys.
    using TablesOf = std::function<SearchCheckpoint::Tables(Budget&)>;

    explicit SavedTables(TablesOf tables_of) : tables_of_(std::move(tables_of)) {}

    /// Fills the tables that the game has now.
    void open(const std::string& path, const std::string& game, Budget& budget);
    /// Fills one that it has made since.
    void load(SearchCheckpoint::Name name, const Facts& table, Budget& budget) const;
    void close();
    /// One that saves when that is due.
    [[nodiscard]] SearchCall call_under(Budget& budget);

private:
    void save(SearchCheckpoint& checkpoint) const;

    TablesOf tables_of_;
    std::unique_ptr<SearchCheckpoint> checkpoint_;
};

}  // namespace grundy::detail
