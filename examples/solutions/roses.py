"""A right solution to Be Wary of Roses, as a contestant might write it."""

import heapq
import sys


def roses_underfoot(rows, y, x):
    last = len(rows) - 1
    places = [(y, x), (x, last - y), (last - y, last - x), (last - x, y)]
    return [int(rows[row][column] == "R") for row, column in places]


def totals_ahead(toll, last):
    """The fewest roses, all walkers together, between each cell and the edge."""
    ahead = {}
    queue = sorted((0, cell) for cell in toll if 0 in cell or last in cell)
    while queue:
        total, (y, x) = heapq.heappop(queue)
        if (y, x) in toll and (y, x) not in ahead:
            ahead[y, x] = total
            for beside in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
                heapq.heappush(queue, (total + sum(toll.get((y, x))), beside))
    return ahead


def fewest_roses(rows):
    last = len(rows) - 1
    centre = last // 2
    toll = {(y, x): roses_underfoot(rows, y, x) for y in range(last + 1) for x in range(last + 1)}
    ahead = totals_ahead(toll, last)
    kept = {}
    queue = [(0, 0, (centre, centre), (0, 0, 0, 0))]
    while True:
        _, _, (y, x), counts = heapq.heappop(queue)
        if y in (0, last) or x in (0, last):
            return max(counts)
        if any(all(a <= b for a, b in zip(other, counts, strict=True)) for other in kept.get((y, x), [])):
            continue
        kept.setdefault((y, x), []).append(counts)
        for there in (y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1):
            after = tuple(count + more for count, more in zip(counts, toll[there], strict=True))
            at_least = max(*after, (sum(after) + ahead[there] + 3) // 4)
            heapq.heappush(queue, (at_least, sum(after) + ahead[there], there, after))


if __name__ == "__main__":
    words = iter(sys.stdin.read().split())
    while (side := int(next(words))) > 0:
        print(f"At most {fewest_roses([next(words) for _ in range(side)])} rose(s) trampled.")
