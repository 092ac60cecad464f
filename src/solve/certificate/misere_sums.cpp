// A position is each part's length and then its numbers, with the parts in ascending order.
#include "solve/certificate/misere_sums.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "games/registry.hpp"
#include "misere/solve/solve.hpp"

namespace grundy::detail::certificate {

namespace {

constexpr std::string_view between_summands = " + ";
constexpr std::string_view empty_sum = "nothing";

Option unpacked(const Position& sum) {
    Option parts;
    for (auto length = sum.begin(); length != sum.end(); length += 1 + std::ssize(parts.back()))
        parts.emplace_back(length + 1, length + 1 + static_cast<std::ptrdiff_t>(*length));
    return parts;
}

Position packed_with(Option parts, Ruleset& rules, const Option& more) {
    for (const Position& whole : more)
        for (Position& part : rules.components(whole)) parts.push_back(std::move(part));
    return as_misere_sum(std::move(parts));
}

class MisereSums final : public Ruleset {
public:
    MisereSums(Ruleset& rules, Budget& budget)
        : rules_(rules), nim_(make_ruleset("nim", {}, budget)), values_(budget) {}

    [[nodiscard]] std::string name() const override { return rules_.name(); }

    [[nodiscard]] Position parse(std::string_view text, Budget& budget) override {
        Option parts;
        for (std::string_view rest = text == empty_sum ? "" : text; !rest.empty();) {
            const std::size_t end = std::min(rest.find(between_summands), rest.size());
            parts.push_back(rules_.parse(trim(rest.substr(0, end)), budget));
            rest.remove_prefix(std::min(end + between_summands.size(), rest.size()));
        }
        return as_misere_sum(std::move(parts));
    }

    [[nodiscard]] std::string format(const Position& sum) const override {
        std::vector<std::string> texts;
        for (const Position& part : unpacked(sum)) texts.push_back(rules_.format(part));
        return texts.empty() ? std::string(empty_sum) : join(texts, between_summands);
    }

    void for_each_option(const Position& sum, Budget& budget, const OptionVisitor& visit) override {
        const Option parts = unpacked(sum);
        bool has_move = false;
        for (auto moved = parts.begin(); moved != parts.end(); ++moved) {
            if (moved != parts.begin() && *moved == moved[-1]) continue;
            Option others(parts.begin(), moved);
            others.insert(others.end(), moved + 1, parts.end());
            rules_.for_each_option(*moved, budget, [&](const Option& option) {
                has_move = true;
                budget.tick(sum.size());
                visit({packed_with(others, rules_, option)});
            });
        }
        if (!has_move) visit({});
    }

    [[nodiscard]] Position identity(const Position& sum) const override {
        Option parts = unpacked(sum);
        for (Position& part : parts) part = rules_.identity(part);
        return as_misere_sum(std::move(parts));
    }

    [[nodiscard]] std::size_t size(const Position& sum, Budget& budget) override {
        std::size_t total = 0;
        for (const Position& part : unpacked(sum)) total += rules_.size(part, budget);
        return total;
    }

    [[nodiscard]] Evaluation evaluate(const Position& sum, Budget& /*budget*/) override {
        return values_.value(beside_heap(sum, 0), false);
    }

    [[nodiscard]] Outcome outcome(const Position& sum, Nimber beside, Budget& /*budget*/) override {
        return {values_.value(beside_heap(sum, beside), true).value == 0 ? Winner::second : Winner::first};
    }

private:
    [[nodiscard]] Traits describe() const override {
        return {.shape = {.kind = Shape::Kind::other}, .is_custom = true};
    }

    [[nodiscard]] std::vector<Part> beside_heap(const Position& sum, Nimber heap) const {
        std::vector<Part> parts;
        for (Position& part : unpacked(sum)) parts.push_back({&rules_, std::move(part)});
        parts.push_back({nim_.get(), {static_cast<std::int64_t>(heap)}});
        return parts;
    }

    Ruleset& rules_;
    std::shared_ptr<Ruleset> nim_;
    misere::SumValues values_;
};

}  // namespace

std::unique_ptr<Ruleset> misere_sums_of(Ruleset& rules, Budget& budget) {
    return std::make_unique<MisereSums>(rules, budget);
}

Position as_misere_sum(Option parts) {
    std::sort(parts.begin(), parts.end());
    Position sum;
    for (const Position& part : parts) {
        sum.push_back(std::ssize(part));
        sum.insert(sum.end(), part.begin(), part.end());
    }
    return sum;
}

}  // namespace grundy::detail::certificate
