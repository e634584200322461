/* Fits a vocabulary's static code to the data that it will meet, and not to its samples. */
#include "train.h"

/* Counts are scaled by this, so that they can hold fractions. */
enum { ONE_USE = 4, UNSEEN_USE = ONE_USE / 2 };
_Static_assert((MAX_TRAINING_SIZE + MAX_TOKENS) * ONE_USE <= MAX_COUNT_SUM,
               "find_parts can add them");

typedef struct {
    uint8_t first, last;
} Edges;

/* Too large for a small thread's stack. */
typedef struct {
    Model model;
    uint64_t list_uses[MAX_LISTS];
    uint32_t seen[MAX_ALPHABET], counts[MAX_LISTS];
} Fitting;

/* A token was chosen for its count in the samples, so new data will use it less, and its parts
 * more. The rarer it is, the more that matters. So each token passes one use down to its parts. */
static void discount(Trained *trained, Edges *edges)
{
    for (uint32_t id = 0; id < trained->size; id++) {
        edges[id] = id < 256 ? (Edges){(uint8_t)id, (uint8_t)id}
                             : (Edges){edges[trained->merges[id].left].first,
                                       edges[trained->merges[id].right].last};
        trained->uses[id] *= ONE_USE;
    }
    for (unsigned first = 0; first < 256; first++)
        for (unsigned previous = 0; previous < 256; previous++)
            trained->boundaries[first][previous] *= ONE_USE;
    for (uint32_t id = trained->size - 1; id >= 256; id--) {
        Merge parts = trained->merges[id];
        uint32_t passed = MIN(trained->uses[id], ONE_USE);
        trained->uses[id] -= passed;
        trained->uses[parts.left] += passed;
        trained->uses[parts.right] += passed;
        trained->boundaries[edges[parts.right].first][edges[parts.left].last] += passed;
    }
    for (uint32_t id = 0; id < trained->size; id++)
        trained->uses[id] += UNSEEN_USE;
}

static Status fit_model(Trained *trained, const Edges *edges, uint8_t *classes, Fitting *fitting)
{
    Model *model = &fitting->model;
    TRY(find_contexts(trained->boundaries, &model->groups, &model->contexts));
    model->alphabet = model->groups.count * CLASSES;
    uint64_t *list_uses = fitting->list_uses, group_uses[MAX_PARTS] = {0}, all_uses = 0;
    for (uint32_t id = 0; id < trained->size; id++) {
        classes[id] = (uint8_t)MIN(floor_log2(trained->uses[id] / UNSEEN_USE), CLASSES - 1);
        unsigned list = list_of(model, edges[id].first, classes[id]);
        list_uses[list] += trained->uses[id];
        group_uses[list / CLASSES] += trained->uses[id];
        all_uses += trained->uses[id];
    }
    /* The context gives the group's odds, and the group gives the class's. A few
     * uses at the overall odds stand in for what a context has not seen. */
    enum { PRIOR_USES = 32 * ONE_USE };
    for (unsigned context = 0; context < model->contexts.count; context++) {
        uint32_t *seen = fitting->seen, *counts = fitting->counts;
        sum_part(trained->boundaries, &model->contexts, context, seen);
        for (unsigned list = 0; list < MAX_LISTS; list++) {
            unsigned group = list / CLASSES;
            if (list_uses[list])
                counts[list] = (uint32_t)(list_uses[list] * seen[group] / group_uses[group] +
                                          list_uses[list] * PRIOR_USES / all_uses + 1);
        }
        choose_lengths(counts, model->alphabet, RECORD_CODE_BITS, SPARE_CODES,
                       model->lengths + context * model->alphabet);
    }
    return OK;
}

Status write_with_code(Trained *trained, Sink *sink)
{
    Edges *edges = NEW_ARRAY(Edges, trained->size);
    uint8_t *classes = NEW_ARRAY(uint8_t, trained->size);
    Fitting *fitting = NEW_ZEROS(Fitting, 1);
    Status status = NO_MEMORY;
    if (edges && classes && fitting) {
        discount(trained, edges);
        status = fit_model(trained, edges, classes, fitting);
    }
    if (status == OK)
        status = vocabulary_write(trained->merges, classes, trained->size, &fitting->model, sink);
    free(edges);
    free(classes);
    free(fitting);
    return status;
}
