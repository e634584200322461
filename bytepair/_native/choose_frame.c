/* Which kind of frame a level writes.
 *
 * No way of finding rules is best for everything: one pass loses on masks and DNA, rounds lose on
 * counters, and a few bytes cannot repay a wide frame's tables. So where a sample says that another
 * level's way would do about as well as this one's, both are tried. */
#include "codec_table.h"

#include "classic/classic.h"
#include "common/varint.h"
#include "shapes/shapes.h"
#include "wide/wide.h"

enum { MIN_SAMPLE_SIZE = 4 << 10, MAX_SAMPLE_SIZE = 64 << 10 };

typedef struct {
    Workspace *workspace;
    const uint8_t *in;
    size_t size;
    /* The best body so far is at the start of the sink. Until there is one, `kind` is 0. */
    Sink sink;
    size_t body_size;
    unsigned kind;
} Contest;

/* Keeps the encoder's body if it is the smallest yet. */
static Status enter(Contest *contest, Encoder *encode, unsigned level, unsigned kind)
{
    uint8_t *spare = contest->kind ? NEW_ARRAY(uint8_t, contest->body_size) : NULL;
    REQUIRE(spare || !contest->kind, NO_MEMORY);
    Sink sink = spare ? (Sink){spare, spare + contest->body_size - 1} : contest->sink;
    const uint8_t *body = sink.next;
    Status status = encode(contest->workspace, level, contest->in, contest->size, &sink);
    if (status == OK) {
        contest->kind = kind;
        contest->body_size = (size_t)(sink.next - body);
        memmove(contest->sink.next, body, contest->body_size);
    }
    free(spare);
    return status == NO_ROOM ? OK : status;
}

/* What the encoder would make of the chunk, judging by its middle. SIZE_MAX if it gains nothing. */
static Status estimate(const Contest *contest, Encoder *encode, unsigned level, size_t sample_size,
                       size_t *body_size)
{
    size_t size = MIN(MAX(sample_size, MIN_SAMPLE_SIZE), MIN(contest->size, MAX_SAMPLE_SIZE));
    uint8_t *body = NEW_ARRAY(uint8_t, size);
    REQUIRE(body, NO_MEMORY);
    Sink sink = {body, body + size - size / 32};
    Status status =
        encode(contest->workspace, level, contest->in + (contest->size - size) / 2, size, &sink);
    *body_size =
        status == OK ? (size_t)((uint64_t)(sink.next - body) * contest->size / size) : SIZE_MAX;
    free(body);
    return status == NO_ROOM ? OK : status;
}

/* Whether an estimate is under so many hundredths of the best size so far. */
static bool is_close(const Contest *contest, size_t estimated, unsigned percent)
{
    return estimated < (uint64_t)contest->body_size * percent / 100;
}

static Status enter_other_ways(Contest *contest, unsigned level)
{
    /* How large an estimate may be, in hundredths of the best size, for its way to be tried. */
    enum { ONE_PASS_PERCENT = 110, ROUNDS_PERCENT = 115, CLASSIC_PERCENT = 105 };
    /* One pass is very quick on data that shrinks this many times, and a sample is no guide. */
    enum { LONG_REPEATS_RATIO = 30, FEW_TOKENS_SIZE = 32 << 10 };
    if (contest->size <= MIN_SAMPLE_SIZE / 2)
        return enter(contest, classic_encode, LAST_CLASSIC_LEVEL, CLASSIC_KIND);
    bool has_long_repeats = contest->body_size < contest->size / LONG_REPEATS_RATIO;
    /* Reparsing can go astray where there are few tokens to price it by. */
    if (level > LAST_ROUNDS_LEVEL && contest->body_size < FEW_TOKENS_SIZE)
        TRY(enter(contest, wide_encode, LAST_ROUNDS_LEVEL, WIDE_KIND));
    size_t classic_size, one_pass_size = 0;
    TRY(estimate(contest, classic_encode, QUICK_CLASSIC_LEVEL, contest->size, &classic_size));
    /* Where wide codes gain little, they all gain about the same. */
    bool gains_much = contest->body_size < contest->size / 4 * 3;
    if (gains_much && level > ONE_PASS_LEVEL) {
        if (!has_long_repeats)
            TRY(estimate(contest, wide_encode, ONE_PASS_LEVEL, contest->size / 16, &one_pass_size));
        if (is_close(contest, one_pass_size, ONE_PASS_PERCENT))
            TRY(enter(contest, wide_encode, ONE_PASS_LEVEL, WIDE_KIND));
    } else if (gains_much && is_close(contest, classic_size, ROUNDS_PERCENT)) {
        /* Classic blocks are the cheap guide to what rounds would do, since both merge pairs. */
        TRY(enter(contest, wide_encode, QUICK_ROUNDS_LEVEL, WIDE_KIND));
    }
    if (is_close(contest, classic_size, CLASSIC_PERCENT))
        TRY(enter(contest, classic_encode, LAST_CLASSIC_LEVEL, CLASSIC_KIND));
    return OK;
}

static Status encode_plainly(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                             Sink *sink, unsigned *kind)
{
    Contest contest = {workspace, in, size, *sink, size, 0};
    TRY(enter(&contest, wide_encode, level, WIDE_KIND));
    TRY(enter_other_ways(&contest, level));
    REQUIRE(contest.kind, NO_ROOM);
    *kind = contest.kind;
    sink->next += contest.body_size;
    return OK;
}

/* If the room is too little, `body_size` is SIZE_MAX. */
static Status try_plainly(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                          Sink room, size_t *body_size, unsigned *kind)
{
    const uint8_t *body = room.next;
    Status status = encode_plainly(workspace, level, in, size, &room, kind);
    *body_size = status == OK ? (size_t)(room.next - body) : SIZE_MAX;
    return status == NO_ROOM ? OK : status;
}

/* A plain frame is faster to read, so it replaces the shaped body unless that is smaller. */
static Status doubt_shape(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                          Sink room, Sink *shaped, unsigned *kind)
{
    enum { BYTES_PER_POLISHED = 8, BYTES_PER_CONCEDED = 200 };
    size_t shaped_size = (size_t)(shaped->next - room.next), plain_size;
    free_scratch(workspace); /* that checked the shaped body; the search for rules needs the room */
    uint8_t *body = NEW_ARRAY(uint8_t, size);
    REQUIRE(body, NO_MEMORY);
    Sink spare = {body, body + size - 1};
    unsigned plain_kind;
    Status status = try_plainly(workspace, MIN(level, LAST_UNPOLISHED_LEVEL), in, size, spare,
                                &plain_size, &plain_kind);
    /* Polishing is slow, and seldom gains an eighth. */
    if (status == OK && level > LAST_UNPOLISHED_LEVEL &&
        plain_size - plain_size / BYTES_PER_POLISHED < shaped_size)
        status = try_plainly(workspace, level, in, size, spare, &plain_size, &plain_kind);
    if (status == OK && plain_size < shaped_size + shaped_size / BYTES_PER_CONCEDED &&
        put_bytes(&room, body, plain_size) == OK) {
        *shaped = room;
        *kind = plain_kind;
    }
    free(body);
    return status;
}

Status encode_chunk(Workspace *workspace, unsigned level, bool may_shape, const uint8_t *in,
                    size_t size, Sink *sink, unsigned *kind)
{
    if (level <= LAST_CLASSIC_LEVEL) {
        *kind = CLASSIC_KIND;
        return classic_encode(workspace, level, in, size, sink);
    }
    REQUIRE(size > 0, NO_ROOM);
    Sink room = *sink;
    bool is_sure = false;
    Status status = may_shape ? shaped_encode(workspace, level, in, size, sink, &is_sure) : NO_ROOM;
    if (status == NO_ROOM) {
        *sink = room;
        return encode_plainly(workspace, level, in, size, sink, kind);
    }
    *kind = SHAPED_KIND;
    return status != OK || is_sure ? status
                                   : doubt_shape(workspace, level, in, size, room, sink, kind);
}
