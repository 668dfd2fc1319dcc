/* What may stand anywhere in a matrix, and is skipped. */
#include "format/matrix/matrix.h"

bool ls_matrix_skip_filler(ls_matrix *matrix)
{
    ls_text *text = &matrix->text;
    const ls_span ahead = ls_text_ahead(text, 8);
    if (ls_span_empty(ahead) || ls_is_digit(*ahead.at))
        return false;
    if (ls_is_blank(*ahead.at)) {
        text->at++;
    } else if (ls_span_starts(ahead, "\xc2\xa0")) { /* A no-break space, as pasted from web pages. */
        text->at += 2;
    } else if (ls_starts_comment(ahead)) {
        ls_note_hashes(matrix);
        ls_text_note_remark(text, ls_text_line(text));
        while (ls_text_peek(text) != LS_TEXT_END && *text->at != '\n')
            text->at++;
    } else if (matrix->in_list && ls_span_starts(ahead, "/*")) {
        for (text->at += 2; ls_text_skip_to(text, '*') && !ls_span_starts(ls_text_ahead(text, 2), "*/");)
            text->at++;
        text->at += ls_text_peek(text) == LS_TEXT_END ? 0 : 2;
    } else {
        return false;
    }
    return true;
}

lifesimd_status ls_matrix_skip_block(ls_text *text)
{
    const char *first = ls_text_ahead(text, 2).at;
    first += *first == ' ';
    if (ls_is_digit(*first) || *first == '[' || ls_block_comment_step(ls_text_line(text)) <= 0)
        return LIFESIMD_OK;
    for (int64_t depth = 1; depth; depth += ls_block_comment_step(ls_text_line(text))) {
        ls_text_skip_line(text);
        if (ls_text_peek(text) == LS_TEXT_END)
            return ls_text_fail(text, "a block comment has no closing '%%}'; the file may be cut off");
        ls_text_note_remark(text, ls_text_line(text));
    }
    text->at = ls_text_line(text).end;
    return LIFESIMD_OK;
}

bool ls_continues_line(ls_text *text)
{
    ls_span rest = ls_text_line(text);
    return ls_span_take(&rest, "...") &&
           (ls_span_empty(rest = ls_span_trim(rest)) || ls_starts_comment(rest));
}
