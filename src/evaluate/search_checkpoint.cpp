#include "evaluate/search_checkpoint.hpp"

#include <array>
#include <set>

#include "core/fail.hpp"

namespace grundy::detail {

namespace {

// `read` must read the table of that name to its end.
void for_each_stored_table(CheckpointReader& reader,
                           const std::function<void(SearchCheckpoint::Name)>& read) {
    reader.rewind();
    for (std::uint64_t count = reader.read_number(); count > 0; --count) read(reader.read_number());
}

}  // namespace

SearchCheckpoint::SearchCheckpoint(const std::string& path, const std::string& game, LayoutOf layout_of,
                                   Budget& budget)
    : file_(path, "search-tables/1", game),
      layout_of_(std::move(layout_of)),
      exists_(file_.load([](CheckpointReader& /*reader*/) {}, &budget)) {}

void SearchCheckpoint::read_table(CheckpointReader& reader, Name name, const Facts::Visitor& visit) const {
    const KeyLayout layout = layout_of_(name);
    std::string key;
    for (std::uint64_t word = reader.read_number(); word != 0; word = reader.read_number()) {
        const std::uint64_t units = layout.is_list ? reader.read_number() : 1;
        if (units > reader.remaining() / layout.unit)
            fail_input("the checkpoint does not hold the tables of a search");
        key.resize(static_cast<std::size_t>(units) * layout.unit);
        reader.read(key.data(), key.size());
        if (visit) visit(key, Knowledge(word));
    }
}

void SearchCheckpoint::load(Name name, const Facts& table, Budget& budget) const {
    const auto read = [&](CheckpointReader& reader) {
        const auto for_each_fact = [&](const Facts::Visitor& visit) {
            for_each_stored_table(
                reader, [&](Name stored) { read_table(reader, stored, stored == name ? visit : nullptr); });
        };
        std::uint64_t count = 0;
        std::uint64_t bytes = 0;
        std::array<std::uint64_t, Knowledge::efforts> by_effort{};
        for_each_fact([&](std::string_view key, Knowledge known) {
            ++count;
            bytes += key.size();
            ++by_effort[known.effort()];
        });
        if (count == 0) return;
        std::uint64_t room = table.reserve(count, bytes, budget);
        unsigned least_effort = Knowledge::efforts - 1;
        while (least_effort > 0 && by_effort[least_effort] <= room) room -= by_effort[least_effort--];
        std::uint64_t due = 0;
        for_each_fact([&](std::string_view key, Knowledge known) {
            budget.tick(steps_per_option);
            if (known.effort() < least_effort) return;
            // Those of the least effort come in at an even rate, so that no stretch of the table fills up.
            if (known.effort() == least_effort) {
                due += room;
                if (due < by_effort[least_effort]) return;
                due -= by_effort[least_effort];
            }
            table.learn(key, known);
        });
    };
    file_.load(read, &budget);
}

void SearchCheckpoint::save(const Tables& tables) {
    file_.save([&](CheckpointWriter& writer) {
        if (!file_.load([&](CheckpointReader& old) { write(&old, tables, writer); }))
            write(nullptr, tables, writer);
    });
    exists_ = true;
}

void SearchCheckpoint::write(CheckpointReader* old, const Tables& tables, CheckpointWriter& writer) const {
    const auto write_table = [&](Name name, bool is_stored) {
        const KeyLayout layout = layout_of_(name);
        const auto write_fact = [&](std::string_view key, Knowledge known) {
            writer.write_number(known.word());
            if (layout.is_list) writer.write_number(key.size() / layout.unit);
            writer.write(key.data(), key.size());
        };
        const Facts* table = tables.contains(name) ? &tables.at(name) : nullptr;
        const auto carry_over = [&](std::string_view key, Knowledge stored) {
            const Knowledge held = table != nullptr ? table->find(key) : Knowledge();
            if (!held.is_stored())
                write_fact(key, stored);
            else if (!held.implies(stored))
                table->learn(key, stored);
        };
        writer.write_number(name);
        if (is_stored) read_table(*old, name, carry_over);
        if (table != nullptr) table->for_each(write_fact);
        writer.write_number(0);
    };

    std::set<Name> fresh;
    for (const auto& item : tables) fresh.insert(item.first);
    std::uint64_t stored = 0;
    if (old != nullptr)
        for_each_stored_table(*old, [&](Name name) {
            read_table(*old, name, nullptr);
            fresh.erase(name);
            ++stored;
        });
    writer.write_number(stored + fresh.size());
    if (old != nullptr) for_each_stored_table(*old, [&](Name name) { write_table(name, true); });
    for (const Name name : fresh) write_table(name, false);
}

void SavedTables::open(const std::string& path, const std::string& game, Budget& budget) {
    const auto layout_of = [](SearchCheckpoint::Name /*name*/) { return SearchCheckpoint::KeyLayout(); };
    auto opened = std::make_unique<SearchCheckpoint>(path, game, layout_of, budget);
    for (const auto& [name, table] : tables_of_(budget)) opened->load(name, table, budget);
    checkpoint_ = std::move(opened);
}

void SavedTables::load(SearchCheckpoint::Name name, const Facts& table, Budget& budget) const {
    if (checkpoint_) checkpoint_->load(name, table, budget);
}

void SavedTables::close() {
    if (const auto checkpoint = std::move(checkpoint_)) save(*checkpoint);
}

SearchCall SavedTables::call_under(Budget& budget) {
    if (!checkpoint_) return {budget, nullptr};
    return {budget, [this] {
                if (checkpoint_->due()) save(*checkpoint_);
            }};
}

void SavedTables::save(SearchCheckpoint& checkpoint) const {
    Budget unlimited;  // no limit stops a save
    checkpoint.save(tables_of_(unlimited));
}

}  // namespace grundy::detail
