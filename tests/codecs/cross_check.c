/* Runs every codec, level and kernel without Python, and prints digests of what they give. Every
 * processor must print the same.
 *
 * A file whose name ends in .bpe must be one stream, and its frames are decoded. Any other file is
 * round-tripped. Either way, each body is also decoded with some of its bits flipped. */
#include <stdio.h>

#include "../fuzz/chunks.h"
#include "../fuzz/recipes.h"
#include "../fuzz/vocabularies.h"
#include "classic/classic.h"

static uint64_t mixed(uint64_t digest, uint64_t value)
{
    return (digest ^ value) * UINT64_C(0x100000001B3);
}

static uint64_t digest_of(const Buffer *buffer)
{
    uint64_t digest = 0;
    for (size_t at = 0; at < filled(buffer); at++)
        digest = mixed(digest, buffer->bytes[at]);
    return digest;
}

static void print_digest(const char *name, const char *codec, unsigned level, Buffer *body)
{
    printf("%s %s %u: %zu bytes, %016llx\n", name, codec, level, filled(body),
           (unsigned long long)digest_of(body));
    free(body->bytes);
}

/* A digest of the chunk, or the reason for refusing the body. */
static uint64_t outcome_of(Decoder *decode, const uint8_t *body, size_t size, size_t original_size)
{
    Status status = decode_everywhere(decode, body, size, original_size);
    if (status != OK)
        return status;
    Buffer out = new_buffer(original_size);
    check(decode(workspace_at(0), body, size, &out.sink) == OK);
    uint64_t digest = digest_of(&out);
    free(out.bytes);
    return digest;
}

static void check_decoding(const char *name, unsigned kind, uint8_t *body, size_t size,
                           size_t original_size)
{
    enum { FLIPS = 40 };
    Decoder *decode = codec_of_kind(kind)->decode;
    if (!decode)
        return;
    check(decode_everywhere(decode, body, size, original_size) == OK);
    uint64_t digest = outcome_of(decode, body, size, original_size);
    for (unsigned flip = 1; flip <= FLIPS; flip++) {
        size_t bit = hash_bits(flip, 32) % (8 * size);
        body[bit / 8] ^= 1 << bit % 8;
        digest = mixed(digest, outcome_of(decode, body, size, original_size));
        body[bit / 8] ^= 1 << bit % 8;
    }
    printf("%s kind %u, whole and damaged: %016llx\n", name, kind, (unsigned long long)digest);
}

static void check_stream(const char *name, uint8_t *stream)
{
    enum { FLAGS = 5, ORIGINAL_SIZE = 23, BODY_SIZE = 27, KIND = 31, BODY = 32, END = 0xFF };
    uint8_t *record = stream + (stream[FLAGS] ? 24 : 16);
    for (; record[KIND] != END; record += BODY + load32(record + BODY_SIZE))
        if (codec_of_kind(record[KIND]))
            check_decoding(name, record[KIND], record + BODY, load32(record + BODY_SIZE),
                           load32(record + ORIGINAL_SIZE));
}

/* Returns the kind of frame. */
static unsigned check_level(const char *name, unsigned level, bool may_shape, const uint8_t *data,
                            size_t size)
{
    Coded coded = chunk_round_trip(level, may_shape, data, size);
    check_decoding(name, coded.kind, coded.body.bytes, filled(&coded.body), size);
    print_digest(name, may_shape ? "level" : "unshaped level", level, &coded.body);
    return coded.kind;
}

/* The samples have no table, no machine code and nothing for bins. */
static void check_recipes(void)
{
    static const struct {
        const char *name, *recipe;
        bool is_binary;
    } recipes[] = {
        {"table", "\x80\x3F\x01;\x93\x20\x82;\x8E\x3C\x05;\xB9\x0A\x01;\x84\x11\x02", false},
        {"log", "\x84\x11\x01 id=\x8D\x3B\x02\x87\x60\x01 took \x9A\x0C\x02 s", false},
        {"x86", "\x07\xFF\x0F", true},
        {"x86-64", "\x01\xFF\x0F", true},
        {"arm64", "\x02\xFF\x0F", true},
        {"thumb", "\x03\xFF\x0F", true},
        {"planes and bins", "\x27\xFF\x42\x05\x80\x03\x02\x80\x0F\x05\x80\x55", true},
    };
    for (size_t i = 0; i < sizeof recipes / sizeof *recipes; i++) {
        const char *recipe = recipes[i].recipe;
        Buffer chunk = cooked((const uint8_t *)recipe, strlen(recipe), recipes[i].is_binary, 90001);
        for (unsigned level = 4; level <= LAST_LEVEL; level += level == 4 ? 1 : 4)
            check(check_level(recipes[i].name, level, true, chunk.bytes, filled(&chunk)) ==
                  SHAPED_KIND);
        free(chunk.bytes);
    }
}

static void check_original(const char *name, const uint8_t *data, size_t size)
{
    for (unsigned level = FIRST_LEVEL; level <= LAST_LEVEL; level++)
        if (check_level(name, level, true, data, size) == SHAPED_KIND)
            check_level(name, level, false, data, size);
    Buffer blocks = new_buffer(2 * size), record = new_buffer(size + 1);
    check(gage_encode(workspace_at(0), 2, data, size, &blocks.sink) == OK);
    print_digest(name, "1994", 2, &blocks);
    Vocabulary *vocabulary = train_on_lines(data, size / 2, 1000);
    check_round_trips(vocabulary, data, size);
    check(record_encode(vocabulary, data, size, &record.sink) == OK);
    print_digest(name, "vocabulary", vocabulary->size, &record);
    vocabulary_free(vocabulary);
}

int main(int count, char **names)
{
    static uint8_t input[16 << 20];
    fprintf(stderr, "%zu-bit, kernel %s\n", 8 * sizeof(size_t), name_of_set(instruction_set_at(0)));
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(names[i], "rb");
        check(file);
        size_t size = fread(input, 1, sizeof input, file);
        fclose(file);
        const char *suffix = strrchr(names[i], '.');
        if (suffix && strcmp(suffix, ".bpe") == 0)
            check_stream(names[i], input);
        else
            check_original(names[i], input, size);
    }
    check_recipes();
    return 0;
}
