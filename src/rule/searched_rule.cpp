#include "rule/searched_rule.hpp"

#include <optional>
#include <utility>

#include "core/fail.hpp"
#include "rule/machine.hpp"
#include "rule/packing.hpp"
#include "rule/position_text.hpp"
#include "rule/search_file.hpp"

namespace grundy::detail::rule {

namespace {

/// Lists the options of positions.
class MoveLister {
public:
    explicit MoveLister(std::shared_ptr<const Rule> rule)
        : rule_(std::move(rule)), program_(compile(*rule_)) {}

    [[nodiscard]] const Rule& rule() const { return *rule_; }
    [[nodiscard]] std::string brief(Items position) const {
        return brief_position(rule_->declared, position);
    }

    /// `write` turns the numbers of a part into a Position.
    template <typename Write>
    void list(Items position, Budget& budget, const Write& write, const OptionVisitor& visit) {
        // The visitor may call this again, and then finds no spare.
        auto scratch = spare_ ? std::move(spare_) : std::make_unique<Scratch>(Scratch{Machine(program_)});
        Machine& machine = scratch->machine;
        Option& option = scratch->option;
        machine.start(position);
        budget.tick(position.size() / 8);
        for (auto stop = machine.run(&budget); stop != Machine::Stop::finished; stop = machine.run(&budget)) {
            if (stop == Machine::Stop::fault) machine.fail("position " + brief(position), rule_->text);
            std::size_t count = 0;
            machine.for_each_part([&](Items part) {
                if (is_nothing(part, machine.part_count(), budget)) return;
                if (part.size() > longest_grown_position && part.size() > position.size())
                    refuse_growth(part);
                if (count == option.size()) option.emplace_back();
                write(part, option[count++]);
            });
            option.resize(count);
            budget.tick(2 + machine.option().size() / 8);
            visit(option);
        }
        spare_ = std::move(scratch);
    }

private:
    struct Scratch {
        Machine machine;
        Option option;
    };

    // If it has no move, a heap of 0 is left out, and so is an empty sequence beside other parts.
    bool is_nothing(Items part, std::size_t part_count, Budget& budget) {
        if (rule_->declared.size() != 1) return false;
        if (program_.variables.empty() ? part[0] != 0 : !part.empty() || part_count == 1) return false;
        if (!is_empty_at_end_) {
            Machine machine(program_);
            machine.start(part);
            is_empty_at_end_ = machine.run(&budget) == Machine::Stop::finished;
        }
        return *is_empty_at_end_;
    }

    [[noreturn]] void refuse_growth(Items part) const {
        fail_limit("a move makes a position grow past {} items, so play may never end: {}",
                   longest_grown_position, brief(part));
    }

    std::shared_ptr<const Rule> rule_;
    Bytecode program_;
    std::unique_ptr<Scratch> spare_;
    std::optional<bool> is_empty_at_end_;
};

/// The same game, whose positions are packed.
class PackedSearch final : public MemoRuleset {
public:
    explicit PackedSearch(MoveLister& moves) : moves_(moves) {}

    std::string name() const override { return to_text(moves_.rule()); }

    std::string format(const Position& words) const override {
        Position position;
        unpack(words, position);
        return moves_.brief(position);
    }

    void for_each_option(const Position& words, Budget& budget, const OptionVisitor& visit) override {
        unpack(words, position_);
        const auto write = [&](Items part, Position& out) {
            pack(part, out);
            if (++parts_listed_ % parts_per_report == 0) report(budget);
        };
        moves_.list(position_, budget, write, visit);
    }

    Nimber value_of(const Position& position, Budget& budget) {
        pack(position, root_);
        met_before_ = positions_met();
        return evaluate(root_, budget).value;
    }

    bool open_checkpoint(const std::string& path, Budget& budget) override {
        file_ = std::make_unique<SearchFile>(
            path, "rule-search/1", name(), budget,
            [this](const Position& words, Nimber value) { remember(words, value); });
        return true;
    }

    void close_checkpoint() override {
        if (const auto file = std::move(file_)) save(*file);
    }

private:
    static constexpr std::uint64_t parts_per_report = 1 << 14;

    void report(Budget& budget) {
        constexpr double steps_per_position = 20;
        const std::size_t met = positions_met() - met_before_;
        budget.report("positions", met);
        if (file_ && file_->due()) save(*file_);
        if (!file_ && static_cast<double>(met) * steps_per_position >
                          budget.patience(longest_play * steps_per_position))
            fail_limit(Limit::steps, {Advice{"checkpoint", "", "allows a run of any length"}},
                       "position {} is out of reach: a search has met {} positions", format(root_), met);
    }

    void save(SearchFile& file) const {
        file.save([this](const SearchFile::Record& record) { for_each_searched(record); });
    }

    MoveLister& moves_;
    Position root_;
    Position position_;
    std::size_t met_before_ = 0;
    std::uint64_t parts_listed_ = 0;
    std::unique_ptr<SearchFile> file_;
};

class SearchedRule final : public Ruleset {
public:
    SearchedRule(std::shared_ptr<const Rule> rule, Shape shape)
        : moves_(std::move(rule)), shape_(std::move(shape)) {}

    std::string name() const override { return search_.name(); }
    Traits describe() const override { return {.shape = shape_}; }

    Position parse(std::string_view text, Budget& budget) override {
        return shape_.kind == Shape::Kind::sequences ? parse_position(shape_, text)
                                                     : Ruleset::parse(text, budget);
    }
    std::string format(const Position& position) const override { return format_position(shape_, position); }
    std::string explain(const Position& /*position*/, Budget& /*budget*/) override {
        return "The values were computed from the end of play backwards.";
    }

    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        moves_.list(
            position, budget, [](Items part, Position& out) { out.assign(part.begin(), part.end()); }, visit);
    }

    Evaluation evaluate(const Position& position, Budget& budget) override {
        try {
            return {.value = search_.value_of(position, budget)};
        } catch (const CycleError& cycle) {
            advise_on(cycle);
        }
    }

    bool open_checkpoint(const std::string& path, Budget& budget) override {
        return search_.open_checkpoint(path, budget);
    }
    void close_checkpoint() override { search_.close_checkpoint(); }

private:
    MoveLister moves_;
    Shape shape_;
    PackedSearch search_{moves_};
};

}  // namespace

std::shared_ptr<Ruleset> make_searched_rule(std::shared_ptr<const Rule> rule, Shape shape) {
    return std::make_shared<SearchedRule>(std::move(rule), std::move(shape));
}

void advise_on(const CycleError& cycle) {
    std::string message = cycle.what();
    if (cycle.length() == 1)
        message += "\nA move must change the position. An `if` rules one out, as in: n -> n/2 if n > 0";
    throw CycleError(message, cycle.length(),
                     {{"loopy", "", "lets positions repeat, and calls endless play a draw"}});
}

}  // namespace grundy::detail::rule
