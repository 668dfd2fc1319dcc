"""A plain model of lifespans, objects and apgcodes. It works on sets of cells, and tries everything."""

import base64
import itertools
from collections import Counter, defaultdict

BLOCK = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
NEAR = [(x, y) for y in range(-2, 3) for x in range(-2, 3)]
SQUARE = [(a, 0, 0, b) for a in (1, -1) for b in (1, -1)] + [(0, a, b, 0) for a in (1, -1) for b in (1, -1)]
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


class Rule:
    """The set of blocks whose centre lives on. A block is a set of offsets."""

    def __init__(self, lives):
        blocks = [frozenset(BLOCK[i] for i in range(9) if n >> (8 - i) & 1) for n in range(512)]
        self.table = [bool(lives(block)) for block in blocks]
        alive = {block for block, lives in zip(blocks, self.table) if lives}
        self.symmetries = [way for way in SQUARE if {turned(block, way) for block in alive} == alive]

    @staticmethod
    def of_counts(births, survivals):
        return Rule(lambda block: len(block) - 1 in survivals if (0, 0) in block else len(block) in births)

    def text(self):
        bits = int("".join("01"[lives] for lives in self.table), 2)
        return "MAP" + base64.b64encode(bits.to_bytes(64, "big")).decode().rstrip("=")

    def step(self, cells, torus=None):
        blocks = defaultdict(int)
        for i, (dx, dy) in enumerate(BLOCK):
            for x, y in cells:
                blocks[((x - dx) % torus[0], (y - dy) % torus[1]) if torus else (x - dx, y - dy)] |= 256 >> i
        return frozenset(cell for cell, block in blocks.items() if self.table[block])

    def history(self, cells, generations, torus=None):
        return list(
            itertools.accumulate(range(generations), lambda now, _: self.step(now, torus), initial=cells)
        )


def turned(cells, way):
    return frozenset((way[0] * x + way[1] * y, way[2] * x + way[3] * y) for x, y in cells)


def moved(cells, dx, dy):
    return frozenset((x + dx, y + dy) for x, y in cells)


def corner(cells):
    return min(x for x, _ in cells), min(y for _, y in cells)


def at_origin(cells):
    x, y = corner(cells)
    return moved(cells, -x, -y)


def pieces(nodes, neighbours):
    left = set(nodes)
    while left:
        piece = [left.pop()]
        for node in piece:
            found = left.intersection(neighbours(node))
            left -= found
            piece += found
        yield frozenset(piece)


class Cycle:
    """Cells that come back when they are run alone. Without a period up to `longest`, `phases` is None."""

    def __init__(self, rule, cells, longest=60):
        self.phases = [cells]
        for _ in range(longest):
            now = rule.step(self.phases[-1])
            if now and at_origin(now) == at_origin(cells):
                self.dx, self.dy = (after - before for after, before in zip(corner(now), corner(cells)))
                self.period, self.moves = len(self.phases), now != cells
                return
            self.phases.append(now)
        self.phases = None

    def at(self, generation):
        periods, phase = divmod(generation, self.period)
        return moved(self.phases[phase], periods * self.dx, periods * self.dy)


def spelling(cells):
    cells = at_origin(cells)
    width, height = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
    text = "z".join(
        "".join(DIGITS[sum(1 << i for i in range(5) if (x, top + i) in cells)] for x in range(width)).rstrip(
            "0"
        )
        for top in range(0, height, 5)
    )
    for gap in range(39, 1, -1):
        text = text.replace("0" * gap, {2: "w", 3: "x"}.get(gap) or "y" + DIGITS[gap - 4].replace("0", "O"))
    return text.replace("O", "0")


def apgcode(rule, cycle):
    kind = (
        f"q{cycle.period}"
        if cycle.moves
        else f"p{cycle.period}"
        if cycle.period > 1
        else f"s{len(cycle.phases[0])}"
    )
    spellings = (spelling(turned(phase, way)) for phase in cycle.phases for way in rule.symmetries)
    return f"x{kind}_{min(spellings, key=lambda text: (len(text), text))}"


def islands(cycle):
    if cycle.moves:
        return list(pieces(cycle.phases[0], lambda cell: moved(BLOCK, *cell)))
    envelope = frozenset().union(*cycle.phases)
    return [piece & cycle.phases[0] for piece in pieces(envelope, lambda cell: moved(BLOCK, *cell))]


def objects(rule, cycle):
    """Tries to take out each set of islands."""
    parts = islands(cycle)
    for chosen in itertools.chain(*(itertools.combinations(parts, n) for n in range(1, len(parts) // 2 + 1))):
        taken = frozenset().union(*chosen)
        first, second = (Cycle(rule, cells, cycle.period) for cells in (taken, cycle.phases[0] - taken))
        if first.phases and second.phases:
            if all(first.at(t) ^ second.at(t) == cycle.at(t) for t in range(cycle.period + 1)):
                return objects(rule, first) + objects(rule, second)
    return Counter([apgcode(rule, cycle)])


def final_cycles(rule, states):
    """Those of the last state, whose cells belong together if they came near each other in these states."""
    nodes = {(t, x, y) for t, state in enumerate(states) for x, y in state}
    steps = [(0, *step) for step in NEAR] + [(t, *step) for t in (-1, 1) for step in BLOCK]
    found = pieces(nodes, lambda node: [(node[0] + t, node[1] + x, node[2] + y) for t, x, y in steps])
    clusters = (frozenset((x, y) for t, x, y in piece if t == len(states) - 1) for piece in found)
    return [Cycle(rule, cells) for cells in clusters if cells]


def ending(rule, cells, horizon):
    """The lifespan, the population then, and the census. None if something has no short period at the horizon."""
    states = rule.history(cells, horizon)
    cycles = final_cycles(rule, states[-16:])
    if not all(cycle.phases for cycle in cycles):
        return None
    lifespan = horizon
    while lifespan:
        before = [cell for cycle in cycles for cell in cycle.at(lifespan - 1 - horizon)]
        if sorted(before) != sorted(states[lifespan - 1]):
            break
        lifespan -= 1
    return lifespan, len(states[lifespan]), sum((objects(rule, cycle) for cycle in cycles), Counter())
