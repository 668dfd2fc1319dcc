"""compare.py CHECK [CASES]: compares lifesimd with plain.py on seeded cases, in the current folder."""

import csv
import random
import subprocess
import sys
from collections import Counter

import plain

LIFE = plain.Rule.of_counts({3}, {2, 3})
CAP = 300
PROOF_GENERATIONS = 150  # The model looks so far past a lifespan.


def lifesimd(rule, cells, *arguments):
    text = "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in sorted(cells))
    command = ["lifesimd", "-", "--rule", rule.text(), *map(str, arguments)]
    return subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE).stdout


def census(rule, cells, *arguments):
    (result,) = csv.DictReader(
        lifesimd(rule, cells, "--census", "c.csv", "--results", "-", *arguments).splitlines()
    )
    with open("c.csv") as table:
        return result, Counter({row["apgcode"]: int(row["count"]) for row in csv.DictReader(table)})


def identify(rule, cells):
    return dict(line.split(": ") for line in lifesimd(rule, cells, "--identify").splitlines())


def soup(chance, width, height):
    return frozenset((x, y) for x in range(width) for y in range(height) if chance.random() < 0.45)


def any_rule(chance):
    """Rules near Life settle, and have spaceships. A few changed blocks take away the symmetries."""
    kind = chance.randrange(4)
    if kind < 2:
        return LIFE
    if kind == 2:
        extra = [count for count in range(5, 9) if chance.random() < 0.4]
        return plain.Rule.of_counts({3, *extra[:1]} - {5, 7}, {2, 3, *extra[1:]} - {5, 6})
    changed = [frozenset(chance.sample(plain.BLOCK, chance.randint(4, 6))) for _ in range(5)]
    return plain.Rule(
        lambda block: (len(block) == 3 or len(block) == 4 and (0, 0) in block) != (block in changed)
    )


def compare_on_plane(rule, cells, cap, case):
    """Says whether the case has settled."""
    result, counts = census(rule, cells, "-g", cap)
    generation, population = int(result["generation"]), int(result["population"])
    if not result["period"]:
        ending = plain.ending(rule, cells, cap + PROOF_GENERATIONS) if population < 150 else None
        assert (generation, counts) == (cap, {"zz_UNSETTLED": 1}), case
        assert population == len(rule.history(cells, cap)[-1]), case
        assert not ending or ending[0] > cap or meets_later(rule, cells, cap + PROOF_GENERATIONS), case
        return False
    # The model takes a spaceship that is just passing something for a part of it.
    for horizon in (generation + PROOF_GENERATIONS, generation + 2 * PROOF_GENERATIONS):
        if ending := plain.ending(rule, cells, horizon):
            break
    assert (generation, population, counts) == ending, (case, generation, population, counts, ending)
    assert not meets_later(rule, cells, horizon), case
    return True


def meets_later(rule, cells, horizon):
    """The model cannot look far, but the engines can, and they have tests of their own."""
    cycles = plain.final_cycles(rule, rule.history(cells, horizon)[-16:])
    lines = lifesimd(rule, cells, "-g", horizon + 20000).splitlines()
    later = {tuple(map(int, line.split())) for line in lines if not line.startswith("#")}
    return later != frozenset().union(*(cycle.at(20000) for cycle in cycles))


def soups(cases):
    settled = 0
    for case in range(cases):
        chance = random.Random(case)
        cells = plain.moved(
            soup(chance, chance.randint(5, 13), chance.randint(5, 13)), chance.randint(-30, 30), -7
        )
        settled += compare_on_plane(any_rule(chance), cells, CAP, case)
    assert cases / 2 < settled < cases


def fleets(cases):
    """Spaceships that leave, catch up with each other, pass close by, or come back to the ash."""
    glider = frozenset({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)})
    lwss = frozenset({(0, 0), (3, 0), (4, 1), (0, 2), (4, 2), (1, 3), (2, 3), (3, 3), (4, 3)})
    block, blinker = frozenset({(0, 0), (1, 0), (0, 1), (1, 1)}), frozenset({(0, 0), (1, 0), (2, 0)})
    late = 0
    for case in range(cases):
        chance = random.Random(case)
        meeting, cells = chance.randint(20, 300), set()
        for part in [chance.choice([glider, lwss]), glider, chance.choice([glider, lwss, block, blinker])]:
            cycle = plain.Cycle(LIFE, plain.turned(part, chance.choice(plain.SQUARE)))
            cells |= plain.moved(
                cycle.at(chance.randrange(4) - meeting), chance.randint(-7, 7), chance.randint(-7, 7)
            )
        late += compare_on_plane(LIFE, frozenset(cells), meeting + 200, case) and meeting > 150
    assert late


def tori(cases):
    with_objects = 0
    for case in range(cases):
        chance = random.Random(case)
        rule, size = any_rule(chance), (chance.randint(9, 27), chance.randint(9, 27))
        seen, cells = {}, soup(chance, *size) | {(0, 0), (size[0] - 1, size[1] - 1)}
        result, counts = census(rule, cells, "--edges", "torus")
        while cells not in seen:
            seen[cells], cells = len(seen), rule.step(cells, size)
        want = {"generation": seen[cells], "population": len(cells), "period": len(seen) - seen[cells]}
        assert {key: int(result[key]) for key in want} == want, case
        # Where the ash leaves a wide lane across and one down, the torus can be cut open there.
        envelope = frozenset().union(*list(seen)[seen[cells] :])
        cuts = [
            [at for at in range(side) if all((cell[axis] - at) % side > 1 for cell in envelope)]
            for axis, side in enumerate(size)
        ]
        if cells and all(cuts):
            opened = frozenset(((x - cuts[0][0]) % size[0], (y - cuts[1][0]) % size[1]) for x, y in cells)
            assert counts == plain.ending(rule, opened, 16)[2], case
            with_objects += 1
    assert with_objects > cases / 4


def codes(cases):
    """Each phase and orientation of the objects in soups has one code, and that code gives the cells back."""
    done = set()
    for case in range(cases):
        chance = random.Random(case)
        rule = any_rule(chance)
        for cycle in plain.final_cycles(rule, rule.history(soup(chance, 10, 10), 120)[-16:]):
            code = cycle.phases and plain.apgcode(rule, cycle)
            if not code or code in done:
                continue
            done.add(code)
            for phase in cycle.phases[:4]:
                way = chance.choice(rule.symmetries)
                told = identify(rule, plain.turned(phase, way))
                ((dx, dy),) = plain.turned([(cycle.dx, cycle.dy)], way)
                assert (told["apgcode"], int(told["period"])) == (code, cycle.period), case
                assert told.get("displacement", "0,0") == f"{dx},{dy}", case
            made = subprocess.check_output(
                ["lifesimd", "--pattern", code, "-g", "0", "--to", "life106"], text=True
            )
            cells = {tuple(map(int, line.split())) for line in made.splitlines() if not line.startswith("#")}
            assert plain.spelling(cells) == code.split("_")[1], case
    assert len(done) > 10


{"soups": soups, "fleets": fleets, "tori": tori, "codes": codes}[sys.argv[1]](int(sys.argv[2]))
