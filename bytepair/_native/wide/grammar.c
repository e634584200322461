#include "grammar.h"

Status start_grammar(Grammar *grammar, size_t max_rules, size_t max_parts)
{
    *grammar =
        (Grammar){NEW_ARRAY(Symbol, 256 + max_rules + 1), NEW_ARRAY(uint32_t, max_parts), 256};
    if (!grammar->symbols || !grammar->parts)
        return NO_MEMORY;
    for (unsigned byte = 0; byte <= 256; byte++)
        grammar->symbols[byte] = (Symbol){.length = 1, .first_byte = (uint8_t)byte};
    return OK;
}

uint32_t close_rule(Grammar *grammar, const uint32_t *end)
{
    Symbol *symbols = grammar->symbols, *rule = &symbols[grammar->symbol_count];
    const uint32_t *part = grammar->parts + rule->first_part;
    rule->first_byte = symbols[*part].first_byte;
    uint32_t length = 0;
    while (part < end)
        length += symbols[*part++].length;
    rule->length = length;
    rule[1].first_part = (uint32_t)(end - grammar->parts);
    return grammar->symbol_count++;
}

void free_grammar(Grammar *grammar)
{
    free(grammar->symbols);
    free(grammar->parts);
    *grammar = (Grammar){0};
}

uint32_t count_uses(Grammar *grammar)
{
    uint32_t root = grammar->symbol_count - 1, total = 0;
    for (uint32_t id = 0; id <= root; id++)
        grammar->symbols[id].uses = id == root;
    for (uint32_t id = root; id >= 256; id--)
        if (grammar->symbols[id].uses)
            for (const uint32_t *part = parts_begin(grammar, id); part < parts_end(grammar, id);
                 part++, total++)
                grammar->symbols[*part].uses++;
    return total;
}

typedef struct {
    const Grammar *grammar;
    const uint8_t *text;
    Spelling *spelling;
    size_t at;
    /* For each symbol: its id in the spelling, and the token after its last use; 0 until then. */
    struct {
        uint32_t id, last_end;
    } *seen;
} Speller;

/* A rule is written out in its parts where it first occurs, and is one token from then on. */
static void write_out(Speller *speller, uint32_t root)
{
    const Grammar *grammar = speller->grammar;
    Spelling *spelling = speller->spelling;
    /* For each rule that is being written out: where it stands as a part, and its first token. */
    struct {
        uint32_t part, first_token;
    } open[MAX_GRAMMAR_DEPTH];
    const uint32_t *parts = grammar->parts, *end = parts_end(grammar, root);
    unsigned depth = 0;
    for (const uint32_t *part = parts_begin(grammar, root); part < end || depth;) {
        if (part == end) {
            part = parts + open[--depth].part;
            end = parts_end(grammar, depth ? parts[open[depth - 1].part] : root);
            speller->seen[*part].id = add_rule(spelling, spelling->token_count,
                                               spelling->token_count - open[depth].first_token,
                                               grammar->symbols[*part].first_byte);
            part++;
            continue;
        }
        uint32_t id = speller->seen[*part].id, last_end = speller->seen[*part].last_end;
        if (!id && *part >= 256) {
            open[depth].part = (uint32_t)(part - parts);
            open[depth++].first_token = spelling->token_count;
            end = parts_end(grammar, *part);
            part = parts_begin(grammar, *part);
            continue;
        }
        if (last_end)
            add_token(spelling, id, last_end, 1, speller->text, speller->at);
        else
            add_token(spelling, id, spelling->symbols[id].end, spelling->symbols[id].count,
                      speller->text, speller->at);
        speller->seen[*part].last_end = spelling->token_count;
        speller->at += grammar->symbols[*part++].length;
    }
}

Status spell_grammar(const Grammar *grammar, const uint8_t *text, Spelling *spelling)
{
    uint32_t count = grammar->symbol_count;
    TRY(start_spelling(spelling, grammar->symbols[count].first_part, count));
    Speller speller = {grammar, text, spelling, 0, calloc(count, sizeof *speller.seen)};
    if (!speller.seen)
        return NO_MEMORY;
    for (uint32_t byte = 0; byte < 256; byte++)
        speller.seen[byte].id = byte;
    write_out(&speller, count - 1);
    free(speller.seen);
    return OK;
}
