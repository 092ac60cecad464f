// The parts are small, so these recursions are shallow.
#include "misere/small_forms.hpp"

namespace grundy::detail::misere {

Form SmallForms::of_part(Ruleset& rules, const Position& part, const Position& key) {
    auto& recent = recent_[PositionHash()(key) % recent_count];
    if (const auto* known = recent.load(std::memory_order_acquire); known != nullptr && known->first == key)
        return known->second;
    const std::lock_guard lock(mutex_);
    const auto& known = compute(rules, part, key);
    publish(known.second);
    recent.store(&known, std::memory_order_release);
    return known.second;
}

Form SmallForms::of_heap(Nimber size) {
    const std::lock_guard lock(mutex_);
    return publish(forms_.nim_heap(size));
}

const SmallForms::Known::value_type& SmallForms::compute(Ruleset& rules, const Position& part,
                                                         const Position& key) {
    if (const auto found = known_.find(key); found != known_.end()) return *found;
    std::vector<Form> options;
    rules.for_each_option(part, budget_, [&](const Option& option) {
        Form sum = zero_form;
        for (const Position& whole : option) {
            for (const Position& smaller : rules.decompose(whole)) {
                Position its_key = rules.identity(smaller);
                its_key.push_back(key.back());
                sum = forms_.add(sum, compute(rules, smaller, its_key).second);
            }
        }
        options.push_back(sum);
    });
    constexpr std::size_t bytes_per_entry = 96;
    hold_more(held_, budget_, bytes_per_entry + (key.size() * sizeof key[0]));
    return *known_.emplace(key, forms_.make(std::move(options))).first;
}

Form SmallForms::publish(Form form) {
    is_published_.resize(forms_.size());
    if (is_published_[form]) return form;
    if (form / chunk_size >= records_.size()) fail_limit("more than 2^24 canonical forms are out of reach");
    Record record{.options = {forms_.options(form).begin(), forms_.options(form).end()},
                  .height = forms_.height(form),
                  .values = forms_.values(form),
                  .is_tame = forms_.is_tame(form)};
    for (const Form option : record.options) publish(option);
    const Form with_star = forms_.add(form, star_form);
    record.has_star = forms_.height(with_star) < record.height;
    record.base = record.has_star ? publish(with_star) : form;

    auto& chunk = records_[form / chunk_size];
    hold_more(held_, budget_, (chunk ? 0 : sizeof *chunk) + (2 * record.options.size() * sizeof(Form)));
    if (!chunk) chunk = std::make_unique<std::array<Record, chunk_size>>();
    (*chunk)[form % chunk_size] = std::move(record);
    is_published_[form] = true;
    return form;
}

}  // namespace grundy::detail::misere
