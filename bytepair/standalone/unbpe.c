/* unbpe [-t] [FILE...]: writes the originals of .bpe files to standard output. */
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bpe.h"
#include "system.h"

enum { SUCCESS, FAILURE, WRONG_USAGE };

static const char help[] =
    "Usage: unbpe [-t] [FILE...]\n"
    "Write the originals of .bpe files to standard output.\n"
    "With no FILE, or where FILE is -, read standard input.\n"
    "\n"
    "  -t, --test   Check the files, and write nothing.\n"
    "  -f, --force  Read standard input even if it is a terminal.\n"
    "  -h, --help   Show this.\n"
    "\n"
    "gzip's -d, -c, -k and -q are accepted, and change nothing.\n"
    "The exit status is 0 for success, 1 for a failure, and 2 for a wrong command line.\n";

static const struct {
    const char *name;
    char letter;
} long_options[] = {
    {"--stdout", 'c'},     {"--to-stdout", 'c'}, {"--decompress", 'd'},
    {"--uncompress", 'd'}, {"--force", 'f'},     {"--help", 'h'},
    {"--keep", 'k'},       {"--quiet", 'q'},     {"--test", 't'},
};

typedef struct {
    bool only_tests, reads_terminal, wants_help;
} Options;

/* Controls, and the marks that hide text or turn it around. */
static bool acts_on_terminal(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x61C ||
           (code >= 0x200B && code <= 0x200F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2060 && code <= 0x206F);
}

/* The size of the first character, or 0 unless it is well-formed UTF-8 and safe to print. */
static size_t printable_size(const unsigned char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned lead = text[0];
    size_t size = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if ((lead & 0xC0) == 0x80 || lead >= 0xF8)
        return 0;
    uint32_t code = size == 1 ? lead : lead & 0x7Fu >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool exists = code >= least[size] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return exists && !acts_on_terminal(code) ? size : 0;
}

/* One line, in one write. It returns false, for its caller to pass on. */
static bool complain(const char *name, const char *cause)
{
    char *line = malloc(sizeof "unbpe: : \n" + strlen(name) * strlen("\\xff") + strlen(cause));
    if (!line) {
        write_message("unbpe: out of memory\n");
        return false;
    }
    char *next = line + sprintf(line, "unbpe: ");
    while (*name) {
        size_t size = printable_size((const unsigned char *)name);
        next += size ? sprintf(next, "%.*s", (int)size, name)
                     : sprintf(next, "\\x%02x", (unsigned char)*name);
        name += size ? size : 1;
    }
    sprintf(next, ": %s\n", cause);
    write_message(line);
    free(line);
    return false;
}

/* After a failure here, no other input could be written either. */
static void write_or_exit(const unsigned char *bytes, size_t size)
{
    while (size) {
        ptrdiff_t count = write_some(STANDARD_OUTPUT, bytes, size);
        if (count < 0) {
            complain("standard output", strerror(errno));
            exit(FAILURE);
        }
        bytes += count;
        size -= (size_t)count;
    }
}

typedef struct {
    int descriptor;
    int error; /* errno, after a read that failed */
} Input;

static ptrdiff_t read_input(void *source, void *buffer, size_t size)
{
    Input *input = source;
    ptrdiff_t count = read_some(input->descriptor, buffer, size);
    input->error = errno;
    return count;
}

static bool decode(int descriptor, const char *name, Options options)
{
    if (!options.reads_terminal && is_terminal(descriptor))
        return complain(name, "compressed data is not read from a terminal; see unbpe --help");
    Input input = {descriptor, 0};
    BpeReader *reader = bpe_open(read_input, &input);
    if (!reader)
        return complain(name, "out of memory");
    const unsigned char *chunk;
    size_t size;
    BpeResult result;
    while ((result = bpe_next(reader, &chunk, &size)) == BPE_CHUNK)
        if (!options.only_tests)
            write_or_exit(chunk, size);
    if (result != BPE_END)
        complain(name, result == BPE_READ_FAILED ? strerror(input.error) : bpe_message(reader));
    bpe_close(reader);
    return result == BPE_END;
}

static bool decode_operand(const char *name, Options options)
{
    if (!strcmp(name, "-"))
        return decode(STANDARD_INPUT, "standard input", options);
    int descriptor = open_input(name);
    if (descriptor < 0)
        return complain(name, strerror(errno));
    bool is_whole = decode(descriptor, name, options);
    close_input(descriptor);
    return is_whole;
}

static bool take_letter(char letter, Options *options)
{
    options->only_tests |= letter == 't';
    options->reads_terminal |= letter == 'f';
    options->wants_help |= letter == 'h';
    return strchr("cdfhkqt", letter) != NULL;
}

/* Takes a long option, or a cluster such as -dc. False if any of it is unknown. */
static bool take_options(const char *word, Options *options)
{
    for (size_t i = 0; i < sizeof long_options / sizeof *long_options; i++)
        if (!strcmp(word, long_options[i].name))
            return take_letter(long_options[i].letter, options);
    while (*++word)
        if (!take_letter(*word, options))
            return false;
    return true;
}

int unbpe(int count, char **arguments)
{
    /* Options may stand anywhere before "--". The operands move to the front. */
    int operand_count = 0;
    Options options = {0};
    bool takes_options = true;
    for (int i = 1; i < count; i++) {
        char *word = arguments[i];
        if (!takes_options || word[0] != '-' || !word[1]) {
            arguments[operand_count++] = word;
        } else if (!strcmp(word, "--")) {
            takes_options = false;
        } else if (!take_options(word, &options)) {
            complain(word, "there is no such option; see unbpe --help");
            return WRONG_USAGE;
        } else if (options.wants_help) {
            write_or_exit((const unsigned char *)help, strlen(help));
            return SUCCESS;
        }
    }
    if (!operand_count)
        arguments[operand_count++] = "-";
    for (int i = 0; i < operand_count && !options.only_tests; i++) {
        const char *name = strcmp(arguments[i], "-") ? arguments[i] : NULL;
        if (is_also_output(name)) {
            complain(name ? name : "standard input", "it is also the output");
            return FAILURE;
        }
    }
    bool all_are_whole = true;
    for (int i = 0; i < operand_count; i++)
        all_are_whole &= decode_operand(arguments[i], options);
    return all_are_whole ? SUCCESS : FAILURE;
}
