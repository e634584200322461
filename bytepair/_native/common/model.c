#include "model.h"

enum { PARTS_AT_ONCE = 8 };

/* Prices or costs. One multiplication does for two, since neither overflows into the other. */
typedef union {
    uint32_t each[PARTS_AT_ONCE];
    uint64_t twos[PARTS_AT_ONCE / 2];
} ByPart;

/* A row with counts. They are scaled down to fit 16 bits, which keeps their cost within 32. */
typedef struct {
    uint32_t end; /* of its cells */
    uint16_t number;
    uint8_t part, scale_log;
    int64_t own_cost, cost; /* under a code of its own, and under its part's */
} Row;

typedef struct {
    uint32_t count;
    uint16_t column, scaled;
} Cell;

/* Counts without their zeros. The columns that have any are numbered anew. */
typedef struct {
    unsigned row_count, column_count, all_columns;
    Row rows[MAX_COUNT_ROWS];
    uint32_t sums[MAX_ALPHABET][MAX_PARTS];
    ByPart prices[MAX_PARTS / PARTS_AT_ONCE][MAX_ALPHABET];
    Cell cells[];
} Sparse;

static void gather_rows(Counts counts, Sparse *sparse)
{
    uint32_t in_column[MAX_ALPHABET] = {0}, totals[MAX_COUNT_ROWS];
    for (unsigned number = 0; number < counts.rows; number++) {
        const uint32_t *cells = counts.cells + number * counts.stride;
        uint32_t total = 0;
        for (size_t column = 0; column < counts.columns; column++)
            total += cells[column];
        for (size_t column = 0; total && column < counts.columns; column++)
            in_column[column] |= cells[column];
        totals[number] = total;
    }
    uint16_t used_columns[MAX_ALPHABET];
    unsigned column_count = 0, row_count = 0;
    for (unsigned column = 0; column < counts.columns; column++) {
        used_columns[column_count] = (uint16_t)column;
        column_count += in_column[column] > 0;
    }
    Cell *end = sparse->cells;
    for (unsigned number = 0; number < counts.rows; number++) {
        uint32_t total = totals[number];
        if (!total)
            continue;
        Cell *cell = end;
        for (unsigned column = 0; column < column_count; column++) {
            end->count = counts.cells[number * counts.stride + used_columns[column]];
            end->column = (uint16_t)column;
            end += end->count > 0;
        }
        Row row = {.end = (uint32_t)(end - sparse->cells),
                   .number = (uint16_t)number,
                   .scale_log = (uint8_t)(floor_log2(total | 1 << 15) - 15),
                   .own_cost = (int64_t)total * log2_cost(total)};
        for (; cell < end; cell++) {
            cell->scaled = (uint16_t)(cell->count >> row.scale_log);
            row.own_cost -= (int64_t)cell->count * log2_cost(cell->count);
        }
        sparse->rows[row_count++] = row;
    }
    sparse->row_count = row_count;
    sparse->column_count = column_count;
    sparse->all_columns = counts.columns;
}

static void price_parts(Sparse *sparse, unsigned parts)
{
    uint32_t totals[MAX_PARTS] = {0};
    memset(sparse->sums, 0, sparse->column_count * sizeof *sparse->sums);
    const Cell *cell = sparse->cells;
    for (const Row *row = sparse->rows; row < sparse->rows + sparse->row_count; row++) {
        uint32_t part = row->part, total = 0;
        for (const Cell *end = sparse->cells + row->end; cell < end; cell++) {
            sparse->sums[cell->column][part] += cell->count;
            total += cell->count;
        }
        totals[part] += total;
    }
    for (unsigned part = 0; part < parts; part++) {
        /* What a part has never seen counts as a quarter of a sighting. */
        int whole = log2_cost(4 * totals[part] + sparse->all_columns);
        for (unsigned column = 0; column < sparse->column_count; column++)
            sparse->prices[part / PARTS_AT_ONCE][column].each[part % PARTS_AT_ONCE] =
                (uint32_t)(whole - log2_cost(4 * sparse->sums[column][part] + 1));
    }
}

/* One step of k-means: price each part's code, then move each row to its cheapest. */
static int64_t reassign(Sparse *sparse, unsigned parts)
{
    price_parts(sparse, parts);
    int64_t total = 0;
    const Cell *start = sparse->cells;
    for (Row *row = sparse->rows; row < sparse->rows + sparse->row_count; row++) {
        const Cell *end = sparse->cells + row->end;
        uint64_t least = UINT64_MAX; /* a cost, above its part */
        for (unsigned first = 0; first < parts; first += PARTS_AT_ONCE) {
            const ByPart *prices = sparse->prices[first / PARTS_AT_ONCE];
            ByPart costs = {0};
            for (const Cell *cell = start; cell < end; cell++)
                for (unsigned i = 0; i < PARTS_AT_ONCE / 2; i++)
                    costs.twos[i] += cell->scaled * prices[cell->column].twos[i];
            for (unsigned i = 0; i < MIN(PARTS_AT_ONCE, parts - first); i++)
                least = MIN(least, (uint64_t)costs.each[i] << 8 | (first + i));
        }
        row->part = (uint8_t)least;
        total += row->cost = (int64_t)(least >> 8 << row->scale_log);
        start = end;
    }
    return total;
}

static Row *worst_fit(Sparse *sparse)
{
    Row *worst = sparse->rows;
    for (Row *row = sparse->rows; row < sparse->rows + sparse->row_count; row++)
        worst = row->cost - row->own_cost > worst->cost - worst->own_cost ? row : worst;
    return worst;
}

Status find_parts(Counts counts, unsigned max_parts, unsigned part_cost, uint8_t *part_of,
                  unsigned *part_count)
{
    memset(part_of, 0, counts.rows);
    *part_count = 1;
    if (max_parts == 1)
        return OK;
    Sparse *sparse = malloc(sizeof(Sparse) + (counts.rows * counts.columns + 1) * sizeof(Cell));
    REQUIRE(sparse, NO_MEMORY);
    gather_rows(counts, sparse);
    memset(sparse->prices, 0, sizeof sparse->prices);
    int64_t best_cost = reassign(sparse, 1);
    /* One part may gain little and the next a lot, so the search looks a step or two further. */
    for (unsigned parts = 2; parts <= MIN(max_parts, *part_count + 3); parts++) {
        worst_fit(sparse)->part = (uint8_t)(parts - 1);
        reassign(sparse, parts);
        int64_t cost = reassign(sparse, parts) + (int64_t)(parts - 1) * part_cost * ONE_BIT;
        if (cost >= best_cost)
            continue;
        best_cost = cost;
        *part_count = parts;
        for (const Row *row = sparse->rows; row < sparse->rows + sparse->row_count; row++)
            part_of[row->number] = row->part;
    }
    free(sparse);
    return OK;
}

static Status find_partition(Tally tally, unsigned columns, Partition *partition)
{
    return find_parts((Counts){(uint32_t *)tally, 256, columns, MAX_ALPHABET}, MAX_PARTS, PART_COST,
                      partition->part_of, &partition->count);
}

Status find_contexts(Tally boundaries, Partition *groups, Partition *contexts)
{
    TRY(find_partition(boundaries, 256, groups));
    uint32_t (*by_group)[MAX_ALPHABET] = malloc(MAX_PARTS * sizeof *by_group);
    if (!by_group)
        return NO_MEMORY;
    for (unsigned group = 0; group < groups->count; group++)
        sum_part(boundaries, groups, group, by_group[group]);
    memset(boundaries, 0, sizeof(Tally));
    for (unsigned group = 0; group < groups->count; group++)
        for (unsigned byte = 0; byte < 256; byte++)
            boundaries[byte][group] = by_group[group][byte];
    free(by_group);
    return find_partition(boundaries, groups->count, contexts);
}

void sum_part(Tally tally, const Partition *partition, unsigned part, uint32_t sum[MAX_ALPHABET])
{
    memset(sum, 0, MAX_ALPHABET * sizeof *sum);
    for (unsigned row = 0; row < 256; row++)
        if (partition->part_of[row] == part)
            for (unsigned column = 0; column < MAX_ALPHABET; column++)
                sum[column] += tally[row][column];
}

static void put_partition(BitWriter *writer, const Partition *partition)
{
    put_bits(writer, partition->count - 1, PART_COUNT_BITS);
    put_array(writer, partition->part_of, 256, partition->count);
}

static Status get_partition(BitReader *reader, Partition *partition)
{
    partition->count = get_bits(reader, PART_COUNT_BITS) + 1;
    return get_array(reader, partition->part_of, 256, partition->count);
}

void put_model(BitWriter *writer, const Model *model, unsigned max_bits)
{
    put_partition(writer, &model->groups);
    put_partition(writer, &model->contexts);
    put_array(writer, model->lengths, model->contexts.count * model->alphabet, max_bits + 1);
}

Status get_model(BitReader *reader, Model *model, unsigned extra_symbols, unsigned max_bits)
{
    TRY(get_partition(reader, &model->groups));
    TRY(get_partition(reader, &model->contexts));
    model->alphabet = extra_symbols + model->groups.count * CLASSES;
    return get_array(reader, model->lengths, model->contexts.count * model->alphabet, max_bits + 1);
}
