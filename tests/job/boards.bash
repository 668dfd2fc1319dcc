# Patterns, and boards as rows of 0 and 1.
# shellcheck shell=bash

# pattern NAME: writes NAME.rle.
# shellcheck disable=SC2016 # $ ends a row
pattern() {
    case $1 in
    block) echo '2o$2o!' ;;
    blinker) echo '3o!' ;;
    glider) echo 'bo$2bo$3o!' ;;
    diehard) echo '6bo$2o$bo3b3o!' ;;
    pentadecathlon) echo '2bo4bo$2ob4ob2o$2bo4bo!' ;;
    pulsar)
        local arms='2b3o3b3o' sides='o4bobo4bo$o4bobo4bo$o4bobo4bo'
        echo "${arms}2\$$sides\$${arms}2\$$arms\$${sides}2\$$arms!"
        ;;
    gun) echo '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!' ;;
    esac >"$1.rle"
}

# soup WxH [DENSITY]: writes soup.txt.
soup() {
    lifesimd --random "${2:-0.4}" --size "$1" -g 0 soup.txt
}

# Turns any netpbm picture on standard input into rows. Dark is 1.
rows_of_picture() {
    ppmtopgm | pamthreshold -simple | pamtopnm -plain |
        awk 'NR == 2 { width = $1 } NR > 2 { gsub(/ /, ""); row = row $0 }
             NR > 2 && length(row) >= width { print row; row = "" }'
}

pbm_of_rows() {
    awk '{ row[NR] = $0 } END { print "P1", length($0), NR; for (y = 1; y <= NR; y++) print row[y] }'
}

# window X Y WIDTH HEIGHT: cuts rows, which wrap round.
window() {
    awk -v x="$1" -v y="$2" -v width="$3" -v height="$4" '{ row[NR - 1] = $0 $0 }
        END { for (i = 0; i < height; i++) print substr(row[(y + i) % NR], x + 1, width) }'
}

# census RULE EDGES FIRST EVERY LAST < rows: what --stats must write.
census() {
    local rows generation=$3 step
    rows=$(cat)
    echo generation,population
    while :; do
        echo "$generation,$(($(tr -cd 1 <<<"$rows" | wc -c)))"
        step=$(($5 - generation < $4 ? $5 - generation : $4))
        ((step)) || return 0
        rows=$(oracle "$1" "$2" "$step" <<<"$rows")
        generation=$((generation + step))
    done
}

# field KEY: from report.json.
field() {
    sed -n "s/.*\"$1\": \"\?\([^\",]*\).*/\1/p" report.json
}

# shape FILE: of an npy array, with spaces between the numbers.
shape() {
    head -c 128 "$1" | grep -ao '([0-9, ]*)' | tr -d '(,)'
}

# rows_of_array FILE: the frames of an npy array of bytes, one below the other.
rows_of_array() {
    tail -c +129 "$1" | tr '\0\1' 01 | fold -w "$(shape "$1" | cut -d ' ' -f 3)"
    echo
}
