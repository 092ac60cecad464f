// Misère values do not add, so the search gets a whole sum as one position, and one without moves gets a last
// move. Small parts are replaced by their canonical forms. A *1 flips the last bit of any sum's value, so it
// is the one part that can stand beside the position, as Nim heaps do in normal play.
#include "misere/board_sums.hpp"

#include <algorithm>

#include "grundy/detail/evaluate/search_engine.hpp"
#include "misere/small_forms.hpp"

namespace grundy::detail::misere {

namespace {

// Above this size, a part's canonical form costs more than the search that it saves.
constexpr std::size_t largest_part_with_form = 576;
// What each move of its longest play adds to the size of a form.
constexpr std::uint32_t size_of_height = 45;

/// A part that has no form.
struct OpenPart {
    Position key;  ///< its identity, and then the number of its game
    Position position;
    std::uint32_t size = 0;
};

/// Lists of numbers in base 128. The forms and the keys of the open parts say which sum it is. Then come each
/// open part's size, and its position unless that is its identity.
struct PackedSum {
    std::string bytes;
    std::uint32_t key_length = 0;
    std::uint32_t difficulty = 0;

    [[nodiscard]] std::string_view key() const { return {bytes.data(), key_length}; }
    [[nodiscard]] std::uint64_t outside_bytes() const { return detail::outside_bytes(bytes); }
    bool operator==(const PackedSum& other) const { return key() == other.key(); }
};

void put_number(std::string& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

template <typename Number>
void put_list(std::string& bytes, const std::vector<Number>& list) {
    put_number(bytes, list.size());
    for (const Number number : list) put_number(bytes, static_cast<std::uint64_t>(number));
}

std::uint64_t take_number(const char*& next) {
    std::uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(*next++);
        number |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return number;
    }
}

template <typename Number>
void take_list(const char*& next, std::vector<Number>& list) {
    list.resize(static_cast<std::size_t>(take_number(next)));
    for (Number& number : list) number = static_cast<Number>(take_number(next));
}

bool is_own_identity(const OpenPart& part) {
    return std::equal(part.key.begin(), part.key.end() - 1, part.position.begin(), part.position.end());
}

class BoardSumRules {
public:
    using Position = PackedSum;

    /// Builds the options of one sum.
    class Builder {
    public:
        Builder(const BoardSumRules& rules, OptionList<PackedSum>& list) : rules_(rules), list_(list) {}

        /// Starts with all of a sum but one form or open part.
        void keep(std::span<const Form> forms, std::span<const OpenPart> open, const void* moved) {
            forms_.clear();
            open_.clear();
            fresh_.clear();
            for (const Form& form : forms)
                if (&form != moved) forms_.push_back(form);
            for (const OpenPart& part : open)
                if (&part != moved) open_.push_back(&part);
        }

        void add(Form form) {
            const SmallForms::Record& record = (*rules_.forms_)[form];
            if (record.has_star) list_.add_heap(1);
            if (record.base != zero_form) forms_.push_back(record.base);
        }

        void add(std::int64_t game, const detail::Position& whole) {
            Ruleset& rules = *rules_.games_[static_cast<std::size_t>(game)];
            for (detail::Position& part : rules.decompose(whole)) {
                const std::size_t size = rules.size(part, list_.budget());
                list_.budget().tick(steps_per_option + (4 * part.size()));
                detail::Position key = rules.identity(part);
                key.push_back(game);
                if (size <= largest_part_with_form)
                    add(rules_.forms_->of_part(rules, part, key));
                else
                    fresh_.push_back({std::move(key), std::move(part), static_cast<std::uint32_t>(size)});
            }
        }

        /// Returns whether the search wants more options.
        bool end_option() {
            for (const OpenPart& part : fresh_) open_.push_back(&part);
            if (const auto value = open_.empty() ? value_of_forms() : std::nullopt)
                list_.add_heap(*value);
            else
                list_.add_part(packed());
            return list_.end_option();
        }

    private:
        [[nodiscard]] std::optional<Nimber> value_of_forms() const {
            if (forms_.size() == 1) return (*rules_.forms_)[forms_[0]].values.misere;
            MisereNim like;
            for (const Form form : forms_) {
                const SmallForms::Record& record = (*rules_.forms_)[form];
                if (!record.is_tame) return std::nullopt;
                like.add(nim_position(record.values));
            }
            return like.value();
        }

        [[nodiscard]] PackedSum packed() {
            std::sort(forms_.begin(), forms_.end());
            std::sort(open_.begin(), open_.end(),
                      [](const auto* a, const auto* b) { return a->key < b->key; });
            PackedSum sum;
            bytes_.clear();
            put_list(bytes_, forms_);
            put_number(bytes_, open_.size());
            for (const OpenPart* part : open_) put_list(bytes_, part->key);
            sum.key_length = static_cast<std::uint32_t>(bytes_.size());
            for (const OpenPart* part : open_) {
                put_number(bytes_, (2 * std::uint64_t{part->size}) + (is_own_identity(*part) ? 0 : 1));
                if (!is_own_identity(*part)) put_list(bytes_, part->position);
                sum.difficulty += part->size;
            }
            for (const Form form : forms_) sum.difficulty += size_of_height * (*rules_.forms_)[form].height;
            sum.bytes = bytes_;
            return sum;
        }

        const BoardSumRules& rules_;
        OptionList<PackedSum>& list_;
        std::vector<Form> forms_;
        std::vector<const OpenPart*> open_;
        std::vector<OpenPart> fresh_;
        std::string bytes_;
    };

    explicit BoardSumRules(SmallForms& forms) : forms_(&forms) {}

    /// Only between searches.
    [[nodiscard]] std::int64_t number_of(Ruleset& game) {
        const auto found = std::find(games_.begin(), games_.end(), &game) - games_.begin();
        if (found == std::ssize(games_)) games_.push_back(&game);
        return found;
    }

    [[nodiscard]] static std::uint64_t hash(const PackedSum& sum) {
        return std::hash<std::string_view>()(sum.key());
    }
    [[nodiscard]] static std::uint32_t difficulty(const PackedSum& sum) { return sum.difficulty; }

    void options(const PackedSum& sum, OptionList<PackedSum>& list) const {
        std::vector<Form> forms;
        std::vector<OpenPart> open;
        unpack(sum, forms, open);
        Builder builder(*this, list);
        for (const Form& moved : forms) {
            if (&moved != forms.data() && moved == (&moved)[-1]) continue;
            for (const Form option : (*forms_)[moved].options) {
                builder.keep(forms, open, &moved);
                builder.add(option);
                if (!builder.end_option()) return;
            }
        }
        bool is_wanted = true;
        for (const OpenPart& moved : open) {
            if (!is_wanted || (&moved != open.data() && moved.key == (&moved)[-1].key)) continue;
            const auto add_option = [&](const Option& option) {
                if (!is_wanted) return;
                builder.keep(forms, open, &moved);
                for (const detail::Position& whole : option) builder.add(moved.key.back(), whole);
                is_wanted = builder.end_option();
            };
            games_[static_cast<std::size_t>(moved.key.back())]->for_each_option(moved.position, list.budget(),
                                                                                add_option);
        }
        if (list.size() == 0) list.end_option();
    }

private:
    static void unpack(const PackedSum& sum, std::vector<Form>& forms, std::vector<OpenPart>& open) {
        const char* next = sum.bytes.data();
        take_list(next, forms);
        open.resize(static_cast<std::size_t>(take_number(next)));
        for (OpenPart& part : open) take_list(next, part.key);
        for (OpenPart& part : open) {
            const std::uint64_t number = take_number(next);
            part.size = static_cast<std::uint32_t>(number / 2);
            if (number % 2 == 0)
                part.position.assign(part.key.begin(), part.key.end() - 1);
            else
                take_list(next, part.position);
        }
    }

    SmallForms* forms_;
    std::vector<Ruleset*> games_;
};

}  // namespace

struct BoardSums::State {
    explicit State(Budget& job) : budget(job), forms(job), space(job) {}

    /// Makes the sum the one option of `root`.
    void start(std::span<const Part> boards, std::span<const Nimber> heaps) {
        root.clear();
        BoardSumRules::Builder builder(engine.rules(), root);
        for (const Nimber heap : heaps) builder.add(forms.of_heap(heap));
        for (const Part& board : boards) builder.add(engine.rules().number_of(*board.rules), board.position);
        builder.end_option();
    }

    Budget& budget;
    SmallForms forms;
    SearchEngine<BoardSumRules, Strategy::proof_numbers> engine{BoardSumRules(forms)};
    OptionSpace space;
    OptionList<PackedSum> root{space};
};

BoardSums::BoardSums(Budget& budget) : state_(std::make_unique<State>(budget)) {}
BoardSums::~BoardSums() = default;

// A sum and one more heap are lost just where that heap is the sum's value.
bool BoardSums::loses(std::span<const Part> boards, std::vector<Nimber> heaps) {
    std::sort(heaps.begin(), heaps.end());
    const Nimber largest = heaps.empty() ? 0 : heaps.back();
    state_->start(boards, std::span(heaps).first(std::max<std::size_t>(heaps.size(), 1) - 1));
    SearchCall call(state_->budget, nullptr);
    return state_->engine.equals(state_->root.parts(0), largest ^ state_->root.heap(0), call);
}

Nimber BoardSums::value(std::span<const Part> boards, std::span<const Nimber> heaps) {
    state_->start(boards, heaps);
    SearchCall call(state_->budget, nullptr);
    return state_->root.heap(0) ^ state_->engine.value(state_->root.parts(0), call);
}

}  // namespace grundy::detail::misere
