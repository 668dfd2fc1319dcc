# shellcheck shell=bash
load ../support/common
load ../sparse/patterns

golly=/usr/share/golly/Patterns

need_patterns() {
    [[ -d $golly ]] || skip "Golly's patterns are not installed"
}

# blocks LEVEL: blocks.mc is a square of that level, with a block in every 8 x 8 cells.
blocks() {
    local level
    # shellcheck disable=SC2016 # $ ends a row
    printf '[M2]\n**$**$\n' >blocks.mc
    for ((level = 4; level <= $1; level++)); do
        echo "$level $((level - 3)) $((level - 3)) $((level - 3)) $((level - 3))"
    done >>blocks.mc
}
