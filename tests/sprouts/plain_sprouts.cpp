#include "sprouts/plain_sprouts.hpp"

#include <algorithm>

namespace grundy::test {

namespace {

using Boundary = PlainSprouts::Boundary;
using Region = PlainSprouts::Region;

// The spots met in `steps` steps from a corner.
Boundary walk(const Boundary& boundary, std::size_t from, std::size_t steps) {
    Boundary met;
    for (std::size_t step = 0; step <= steps; ++step)
        met.push_back(boundary[(from + step) % boundary.size()]);
    return met;
}

struct Corner {
    std::size_t boundary;
    std::size_t place;
};

void add_moves(const PlainSprouts& from, std::size_t index, Corner a, Corner b,
               std::vector<PlainSprouts>& options) {
    const Region& region = from.regions[index];
    const Boundary& first = region[a.boundary];
    const Boundary& second = region[b.boundary];
    PlainSprouts to = from;
    if (--to.lives[first[a.place]] < 0 || --to.lives[second[b.place]] < 0) return;
    const auto fresh = static_cast<int>(to.lives.size());
    to.lives.push_back(1);
    Region others;
    for (std::size_t other = 0; other < region.size(); ++other)
        if (other != a.boundary && other != b.boundary) others.push_back(region[other]);
    const auto length = [&](const Boundary& boundary) {
        return from.lives[boundary[0]] == 3 ? 0 : boundary.size();
    };

    Boundary one = walk(first, a.place, a.boundary == b.boundary ? b.place - a.place : length(first));
    Boundary two = walk(second, b.place, length(second) - (a.boundary == b.boundary ? b.place - a.place : 0));
    one.push_back(fresh);
    two.push_back(fresh);
    if (a.boundary != b.boundary) {
        one.insert(one.end(), two.begin(), two.end());
        others.push_back(one);
        to.regions[index] = others;
        options.push_back(to);
        return;
    }
    to.regions.emplace_back();
    for (unsigned inside = 0; inside < 1U << others.size(); ++inside) {
        to.regions[index] = {one};
        to.regions.back() = {two};
        for (std::size_t other = 0; other < others.size(); ++other)
            (((inside >> other) & 1) != 0 ? to.regions[index] : to.regions.back()).push_back(others[other]);
        options.push_back(to);
    }
}

}  // namespace

PlainSprouts::PlainSprouts(int spots) : lives(spots, 3), regions(1) {
    for (int spot = 0; spot < spots; ++spot) regions[0].push_back({spot});
}

std::vector<PlainSprouts> PlainSprouts::options() const {
    std::vector<PlainSprouts> found;
    for (std::size_t index = 0; index < regions.size(); ++index) {
        std::vector<Corner> corners;
        for (std::size_t boundary = 0; boundary < regions[index].size(); ++boundary)
            for (std::size_t place = 0; place < regions[index][boundary].size(); ++place)
                if (lives[regions[index][boundary][place]] > 0) corners.push_back({boundary, place});
        for (std::size_t a = 0; a < corners.size(); ++a)
            for (std::size_t b = a; b < corners.size(); ++b)
                add_moves(*this, index, corners[a], corners[b], found);
    }
    return found;
}

std::string PlainSprouts::text() const {
    std::string all;
    const auto add = [](std::string& to, char separator, const std::string& more) {
        if (!to.empty() && !more.empty()) to += separator;
        to += more;
    };
    for (const Region& region : regions) {
        std::string of_region;
        for (const Boundary& boundary : region) {
            std::string of_boundary;
            for (const int spot : boundary) {
                const bool is_inner = std::count(boundary.begin(), boundary.end(), spot) == 2;
                if (lives[spot] > 1) of_boundary += lives[spot] == 3 ? '0' : '1';
                if (lives[spot] == 1)
                    of_boundary += static_cast<char>((is_inner ? 'a' : 'A') + (spot % 26)) +
                                   std::string(spot / 26, '\'');
            }
            add(of_region, '.', of_boundary);
        }
        add(all, '|', of_region);
    }
    return all.empty() ? "!" : all + ".";
}

int PlainSprouts::live_lives() const {
    std::set<int> usable;
    for (const Region& region : regions) {
        std::set<int> live;
        for (const Boundary& boundary : region)
            for (const int spot : boundary)
                if (lives[spot] > 0) live.insert(spot);
        if (live.size() > 1 || (live.size() == 1 && lives[*live.begin()] > 1)) usable.merge(live);
    }
    int total = 0;
    for (const int spot : usable) total += lives[spot];
    return total;
}

int GameTrees::of(const PlainSprouts& position) {
    const std::string text = position.text();
    if (const auto known = by_text_.find(text); known != by_text_.end()) return known->second;
    std::set<int> options;
    for (const PlainSprouts& option : position.options()) options.insert(of(option));
    return by_text_[text] = with_options(options);
}

}  // namespace grundy::test
