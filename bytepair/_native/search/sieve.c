/* Ruling out a frame of fields from its outline, without its rows or its values.
 *
 * A hit lies within one string of the text, or else crosses joints between fields and tails. For
 * those, the needle's progress is pushed through every joint that could occur, until nothing
 * changes. A field is taken to be anything that its column could hold. */
#include "kernel.h"
#include "progress.h"

#include "shapes/shapes.h"

/* Real frames settle in a few. The limit keeps the time linear for any other. */
enum { MAX_ROUNDS = 24 };

typedef struct {
    const Needle *needle;
    Outline outline;
    Progress whole, digit_places;
    /* By column: the progress that can come before a field, how much of that has been pushed
     * through, and what can come after. */
    Progress before[OUTLINE_COLUMNS], pushed[OUTLINE_COLUMNS], after[OUTLINE_COLUMNS];
} Sieve;

/* For a number that has up to `extra_digits` before those of its picture. */
static Progress through_number(const Sieve *sieve, const OutlineColumn *column,
                               unsigned extra_digits, Progress progress)
{
    const uint64_t *places_of = sieve->needle->places_of;
    progress |= advance(progress, places_of['-']);
    while (extra_digits--)
        progress |= advance(progress, sieve->digit_places);
    Progress seen = progress, after = 0;
    size_t droppable = column->trim ? column->trim + 1u : 0; /* the zeros, and the point */
    for (size_t at = 0; at < column->picture_size; at++) {
        uint8_t byte = column->picture[at];
        seen |= progress = advance(progress, byte == '0' ? sieve->digit_places : places_of[byte]);
        if (at + 1 + droppable >= column->picture_size)
            after |= progress;
    }
    return after | (seen & sieve->whole);
}

static Progress through_column(Sieve *sieve, unsigned number, Progress progress, bool is_first_time)
{
    Outline *outline = &sieve->outline;
    const OutlineColumn *column = &outline->columns[number];
    Progress after = 0;
    if (!column->entry_count) {
        /* Each bound on a number's length costs more than the last, so stop once one will do. */
        for (Effort effort = column->effort;; effort++) {
            after = through_number(sieve, column, extra_digits(outline, number, effort), progress);
            if (effort == BY_SYMBOLS || after <= first_half_of(sieve->needle))
                return after;
        }
    }
    const uint32_t *marks = outline->marks + column->first_entry;
    for (uint32_t entry = 0; entry < column->entry_count; entry++) {
        const uint8_t *start = outline->text + marks[entry] + 1;
        const uint8_t *end = outline->text + marks[entry + 1];
        after |= continued(sieve->needle, progress, start, end);
        if (is_first_time)
            after |= begun(sieve->needle, start, end);
    }
    return after;
}

/* Notes what can come before a piece, and gives what can come after its tail. */
ALWAYS_INLINE Progress through_piece(Sieve *sieve, uint32_t piece, Progress progress)
{
    const Outline *outline = &sieve->outline;
    const uint8_t *start = outline->text + outline->marks[piece] + 2;
    const uint8_t *end = outline->text + outline->marks[piece + 1];
    unsigned number = outline->piece_columns[piece];
    sieve->before[number] |= progress;
    return continued(sieve->needle, sieve->after[number], start, end) |
           begun(sieve->needle, start, end);
}

/* Any row may follow any other, or the lead. Returns what can come after the last, and
 * has the whole needle if any piece can complete it. */
static Progress through_pieces(Sieve *sieve, Progress after_lead)
{
    const Outline *outline = &sieve->outline;
    const uint32_t *starts = outline->template_starts, count = outline->template_count;
    Progress seen = 0, after_templates = after_lead, after_fresh = 0, progress = 0;
    for (uint32_t number = 0; number < count; number++, progress = 0) {
        for (uint32_t piece = starts[number]; piece < starts[number + 1]; piece++)
            seen |= progress = through_piece(sieve, piece, progress);
        after_templates |= progress;
    }
    for (uint32_t piece = starts[count]; piece < outline->piece_count; piece++)
        after_fresh |= progress = through_piece(sieve, piece, progress | after_templates);
    for (uint32_t number = 0; number < count; number++)
        sieve->before[outline->piece_columns[starts[number]]] |= after_templates | after_fresh;
    return (seen & sieve->whole) | after_templates | after_fresh;
}

static bool may_cross_joints(Sieve *sieve, bool starts_within_line, bool ends_within_line)
{
    const Outline *outline = &sieve->outline;
    const Needle *needle = sieve->needle;
    const uint8_t *lead_end = outline->text + outline->marks[0];
    Progress inherited = starts_within_line ? first_half_of(needle) : 0;
    Progress after_lead = continued(needle, inherited, outline->lead, lead_end) |
                          begun(needle, outline->lead, lead_end);
    Progress too_much = ends_within_line ? ~first_half_of(needle) : sieve->whole;
    for (unsigned round = 0; round < MAX_ROUNDS; round++) {
        Progress news = 0;
        for (unsigned number = 1; number <= outline->column_count; number++) {
            Progress unpushed = sieve->before[number] & ~sieve->pushed[number];
            if (round && !unpushed)
                continue;
            sieve->pushed[number] |= unpushed;
            Progress after = through_column(sieve, number, unpushed, round == 0);
            if (after & sieve->whole)
                return true;
            news |= after & ~sieve->after[number];
            sieve->after[number] |= after;
        }
        if (round && !news)
            return false;
        if (through_pieces(sieve, after_lead) & too_much)
            return true;
    }
    return true;
}

static bool text_has_hit(const Sieve *sieve, InstructionSet set)
{
    const Outline *outline = &sieve->outline;
    /* No string holds the mark, and 0 is the usual one. */
    Needle needle = *sieve->needle;
    needle.doubts_zero &= outline->mark != 0;
    const uint8_t *entries = outline->text + outline->marks[outline->piece_count];
    const uint8_t *end = outline->text + outline->text_size;
    for (const uint8_t *at = outline->lead;; at++) {
        if ((at = search_kernel_for(set)->find_hit(&needle, at, end)) == end)
            return false;
        bool names_column = outline->lead < at && at < entries && at[-1] == outline->mark;
        if (*at != outline->mark && !names_column)
            return true;
    }
}

static bool pictures_have_doubt(const Sieve *sieve)
{
    for (unsigned number = 1; number <= sieve->outline.column_count; number++) {
        const OutlineColumn *column = &sieve->outline.columns[number];
        for (size_t at = 0; at < column->picture_size; at++)
            if (is_doubtful(sieve->needle, column->picture[at]))
                return true;
    }
    return false;
}

bool rules_out(Workspace *workspace, const Needle *needle, const uint8_t *body, size_t body_size,
               size_t chunk_size, bool starts_within_line, bool ends_within_line)
{
    Sieve *sieve = NEW_ZEROS(Sieve, 1);
    if (!sieve)
        return false;
    sieve->needle = needle;
    sieve->whole = whole_of(needle);
    for (unsigned digit = '0'; digit <= '9'; digit++)
        sieve->digit_places |= needle->places_of[digit];
    bool is_ruled_out =
        read_outline(workspace, body, body_size, chunk_size, &sieve->outline) == OK &&
        !pictures_have_doubt(sieve) && !text_has_hit(sieve, workspace->instruction_set) &&
        !may_cross_joints(sieve, starts_within_line, ends_within_line);
    free(sieve);
    return is_ruled_out;
}
