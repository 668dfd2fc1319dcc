#!/usr/bin/env bats
# --theme, --grid and --margin.
# shellcheck disable=SC2154 # need_python sets python
load ../support/common
load boards

# Lists the colours of a netpbm picture on standard input, the most common first.
colours() {
    ppmtoppm | ppmhist -noheader | awk '{ printf "%02x%02x%02x ", $1, $2, $3 }'
}

@test "a theme colours the same pixels, and light changes nothing" {
    need pngtopam giftopnm
    soup 45x31 0.2
    lifesimd soup.txt -g 0 --scale 3 plain.png
    lifesimd soup.txt -g 0 --scale 3 --theme Light --margin 0 --to png | cmp - plain.png
    pngtopam plain.png | ppmtoppm | ppmchange black rgb:ff/cc/00 white rgb:20/20/40 >want.ppm
    for theme in ffcc00,202040 '#FC0, #202040'; do
        lifesimd soup.txt -g 0 --scale 3 --theme "$theme" --to png | pngtopam | cmp - want.ppm
        lifesimd soup.txt -g 0 --scale 3 --theme "$theme" --to gif | giftopnm | cmp - want.ppm
    done
    printf '110001\n110000\n' | lifesimd - -g 0 --scale 1/2 --theme f00,00f --to png >overview.png
    [[ $(pngtopam overview.png | colours | tr ' ' '\n' | sort | xargs) == '0000ff 9f0060 ff0000' ]]
}

@test "lines lie between the cells, and a margin round them" {
    need pngtopam giftopnm
    echo 10 | lifesimd - -g 0 --scale 3 --grid --margin 1 --to png >out.png
    pngtopam -plain out.png | tail -n +4 | xargs -n 12 | sed 's/255/./g; s/215/+/g; s/ //g' | diff - <(printf '%s\n' \
        ...+..+..+.. ...+..+..+.. ...+..+..+.. ++++++++++++ ...+00+..+.. ...+00+..+.. \
        ++++++++++++ ...+..+..+.. ...+..+..+..)
    echo 10 | lifesimd - -g 0 --scale 3 --grid --margin 1 --to gif | giftopnm >gif.pgm
    (($(pngtopam out.png | pamarith -difference - gif.pgm | pamsumm -max -brief) < 4))
    lifesimd --pattern blinker -g 0 --scale 1 --margin 2 --to png | pngtopam | rows_of_picture | diff - <(
        printf '%s\n' 00000 00000 00100 00100 00100 00000 00000)
}

@test "a picture in any style reads back as its board or its pattern" {
    for board in '--random 0.4 --size 45x31 --edges torus' '--random 0 --size 5' '--pattern gosper-gun'; do
        # shellcheck disable=SC2086 # These are several words.
        for style in '--theme dark --scale 1' '--theme amber --grid --margin 3' '--theme f00,008200 --grid --scale 2' \
            '--theme 000001,000000' '--grid' '--margin 2 --scale 1'; do
            lifesimd $board -g 7 $style out.png
            lifesimd out.png -g 0 --to pbm 2>&1 | cmp - <(lifesimd $board -g 7 --to pbm)
        done
    done
}

@test "a PNG is known by its signature, also when its bytes look like text" {
    for size in {38..49}; do
        lifesimd --random 0.4 --seed 1 --size "$size" -g 0 --grid --to png | lifesimd --info - | grep -qx 'format: png'
    done
    lifesimd --random 0.4 --size 9 out.y4m
    fails 1 "is a video" lifesimd out.y4m
}

@test "a themed picture survives an editor, but a live cell in a board's margin is refused" {
    need_python PIL
    soup 45x31
    lifesimd soup.txt -g 0 --theme f00,008200 --grid --margin 2 --scale 4 out.png
    "$python" - <<'END'
from PIL import Image, PngImagePlugin
picture = Image.open("out.png")
texts = PngImagePlugin.PngInfo()
texts.add_text("lifesimd", picture.text["lifesimd"])
picture = picture.convert("RGBA")
picture.save("early.png", pnginfo=texts)
data = open("early.png", "rb").read()
start, end = data.index(b"tEXt") - 4, data.index(b"IDAT") - 4
open("late.png", "wb").write(data[:start] + data[end:-12] + data[start:end] + data[-12:])
picture.putpixel((6, 30), (250, 9, 9, 255))
picture.save("drawn.png", pnginfo=texts)
END
    lifesimd early.png -g 0 --to txt 2>&1 | cmp - soup.txt
    lifesimd - -g 0 --to txt < <(cat late.png) 2>&1 | cmp - soup.txt
    fails 1 "the pixel at 6,30 is a live cell in the margin" lifesimd --info drawn.png
}

@test "a style that cannot show is refused, or warned of" {
    pattern glider
    for theme in pink fff,ffffff ffcc00 ffcc0,000 fff,000,111; do
        fails 2 "light, dark, " lifesimd glider.rle --theme $theme out.png
    done
    for option in '--theme dark' --grid '--margin 1'; do
        # shellcheck disable=SC2086 # It may be two words.
        fails 2 "${option% *} is for pictures" lifesimd glider.rle $option out.rle
    done
    fails 2 "give --scale 2 or more" lifesimd glider.rle --grid --scale 1 out.png
    fails 1 "too many for one picture" lifesimd glider.rle --size 9 --margin 2e9 --scale 1 out.png
    run -0 lifesimd glider.rle --size 5000 --grid out.png
    [[ $output == *"no room for --grid"* ]]
}
