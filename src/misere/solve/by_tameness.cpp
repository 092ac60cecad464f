// Sums whose parts are all tame, which play like misère Nim.
#include <fmt/format.h>

#include "misere/solve/method.hpp"

namespace grundy::detail::misere {

namespace {

class ByTameness final : public Method {
public:
    explicit ByTameness(Workspace& work) : work_(work) {}

    std::string name() const override { return "the proof of tameness"; }
    double usual_steps() const override { return 10 * steps_per_second; }

    void restart() override {
        sum_ = {};
        added_ = 0;
    }

    bool loses() override { return value() == 0; }

    Nimber value() override {
        for (; added_ < work_.parts.size(); ++added_) sum_.add(work_.like_nim(work_.parts[added_]));
        return sum_.value();
    }

    MoveList winning_moves(std::size_t index, std::size_t limit) override {
        if (loses()) return {};
        const Part& part = work_.parts[index];
        MisereNim rest = sum_;
        rest.remove(work_.like_nim(part));
        Budget& budget = work_.budget;
        if (work_.nim_heaps.covers(part))
            return part.rules->moves_to(part.position, rest.losing_heap(), limit, budget);
        return select_options(*part.rules, part.position, limit, budget, [&](const Option& option) {
            MisereNim after = rest;
            after.add(work_.like_nim(*part.rules, option));
            return after.value() == 0;
        });
    }

    Basis basis() const override { return Basis::computed; }

    std::vector<std::string> explain() override {
        auto lines = describe_parts(work_.parts, [&](std::size_t i) {
            const MisereNim like = work_.like_nim(work_.parts[i]);
            if (like.has_large_heap() && like.total() < 2)
                return fmt::format("plays like two Nim heaps, of 2 and {}", like.total() ^ 2);
            return fmt::format("plays like a Nim heap of {}", like.total());
        });
        lines.insert(lines.begin(),
                     "Method: tameness. Every position that a part can reach was found to play like Nim "
                     "heaps, so the sum plays like misère Nim.");
        lines.push_back(describe_nim_rule(sum_));
        return lines;
    }

private:
    Workspace& work_;
    MisereNim sum_;
    std::size_t added_ = 0;
};

}  // namespace

std::unique_ptr<Method> by_tameness(Workspace& work) {
    return std::make_unique<ByTameness>(work);
}

}  // namespace grundy::detail::misere
