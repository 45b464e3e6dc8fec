// The search of tests/careless.py that leaves one walker out of its visited set. Defeating it takes about a hundred
// million states, which is too many for Python, so breed.py builds and loads this.
#include <algorithm>
#include <array>
#include <bitset>
#include <queue>
#include <random>
#include <utility>
#include <vector>

struct State {
    int worst, tie, y, x;
    std::array<int, 4> counts;
    bool operator<(const State& other) const { return worst != other.worst ? worst > other.worst : tie > other.tie; }
};

// The share of the garden's four sides by which it finds no best route. `variant` seeds all its arbitrary choices.
extern "C" double missed(const char* cells, int side, int answer, int variant, int most_states) {
    std::minstd_rand random(variant);
    random.discard(2);
    const int forgotten = random() % 4, tie_step = variant % 3 - 1;  // last in, the heap's own order, or first in
    const int down[] = {-1, 0, 1, 0}, across[] = {0, 1, 0, -1}, base = answer + 2;
    std::array<int, 4> directions{0, 1, 2, 3};
    std::shuffle(directions.begin(), directions.end(), random);
    std::vector<bool> seen(side * side * base * base * base);
    std::bitset<4> ends;
    std::priority_queue<State> queue;
    queue.push({0, 0, side / 2, side / 2, {}});
    for (int tie = 0; !queue.empty() && !ends.all();) {
        if (--most_states < 0) return 0;
        const State here = queue.top();
        queue.pop();
        for (int direction : directions) {
            State next{0, tie += tie_step, here.y + down[direction], here.x + across[direction], here.counts};
            if (std::min(next.y, next.x) < 0 || std::max(next.y, next.x) == side) {
                ends.set(direction);
                continue;
            }
            int key = next.y * side + next.x;
            for (int walker = 0, y = next.y, x = next.x; walker < 4; walker++) {
                next.counts[walker] += cells[y * side + x] == 'R';
                next.worst = std::max(next.worst, next.counts[walker]);
                if (walker != forgotten) key = key * base + next.counts[walker];
                y = std::exchange(x, side - 1 - y);
            }
            if (!seen[key] && next.worst <= answer) queue.push(next);
            seen[key] = true;
        }
    }
    return 1 - ends.count() / 4.0;
}
