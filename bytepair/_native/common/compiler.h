/* All that depends on the compiler. It must be gcc 10 or later, or clang, which on Windows may be
 * clang-cl. Microsoft's cl has no operators on vectors, which every wide kernel is written in. */
#ifndef BYTEPAIR_COMPILER_H
#define BYTEPAIR_COMPILER_H

#if !defined(__GNUC__) && !defined(__clang__)
#error "bytepair needs gcc or clang. On Windows use clang-cl or MinGW: cl cannot build its kernels."
#endif

#include <stdbool.h>
#include <stdint.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNPREDICTABLE(condition) __builtin_expect_with_probability(condition, 1, 0.5)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline))
#define EXPORTED __attribute__((visibility("default")))
#define LIKE_PRINTF(format_place) __attribute__((format(printf, format_place, format_place + 1)))
#define UNROLLED _Pragma("GCC unroll 8")
#define UNROLLED_4 _Pragma("GCC unroll 4")

/* Empty statements. The compiler must have the values in registers, and forget what they are. */
#define PIN(a) __asm__("" : "+r"(a))
#define PIN_BOTH(a, b) __asm__("" : "+r"(a), "+r"(b))
#define PIN_WITH_X86_VECTOR(a, vector) __asm__("" : "+r"(a), "+x"(vector))

/* Under ASan, a use of poisoned bytes is reported. gcc and clang announce ASan in different ways.
 */
#if defined(__SANITIZE_ADDRESS__)
#define HAS_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ASAN
#endif
#endif

#ifdef HAS_ASAN
#include <sanitizer/asan_interface.h>
#define POISON(start, size) __asan_poison_memory_region(start, size)
#define UNPOISON(start, size) __asan_unpoison_memory_region(start, size)
#else
#define POISON(start, size) ((void)(start), (void)(size))
#define UNPOISON(start, size) ((void)(start), (void)(size))
#endif

#define SWAP_BYTES(bits, value) __builtin_bswap##bits(value)

#if defined(__ORDER_LITTLE_ENDIAN__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define LITTLE_ENDIAN_OF(bits, value) (value)
#elif defined(__ORDER_BIG_ENDIAN__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define LITTLE_ENDIAN_OF(bits, value) SWAP_BYTES(bits, value)
#else
#error "The compiler does not say in which order this processor stores bytes."
#endif

/* For these four, the value must not be zero. */
ALWAYS_INLINE unsigned floor_log2(uint32_t value)
{
    return 31u ^ (unsigned)__builtin_clz(value);
}

ALWAYS_INLINE unsigned floor_log2_64(uint64_t value)
{
    return 63u ^ (unsigned)__builtin_clzll(value);
}

ALWAYS_INLINE unsigned lowest_set_bit(uint32_t value)
{
    return (unsigned)__builtin_ctz(value);
}

ALWAYS_INLINE unsigned lowest_set_bit_64(uint64_t value)
{
    return (unsigned)__builtin_ctzll(value);
}

ALWAYS_INLINE unsigned count_set_bits(uint32_t value)
{
    return (unsigned)__builtin_popcount(value);
}

ALWAYS_INLINE unsigned count_set_bits_64(uint64_t value)
{
    return (unsigned)__builtin_popcountll(value);
}

/* The two halves of a 128-bit product, XORed. */
ALWAYS_INLINE uint64_t folded_product(uint64_t a, uint64_t b)
{
#if defined(__SIZEOF_INT128__)
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
    uint64_t carry = (a_low * b_high + (uint32_t)middle) >> 32;
    return a * b ^ (a_high * b_high + (middle >> 32) + carry);
#endif
}

/* Hints. They take integers, since the address may lie past the end of its buffer. */
ALWAYS_INLINE void prefetch_for_reading(uintptr_t address)
{
    __builtin_prefetch((const void *)address);
}

ALWAYS_INLINE void prefetch_for_writing(uintptr_t address)
{
    __builtin_prefetch((const void *)address, 1, 2);
}

#define VECTOR_OF_BYTES(size) __attribute__((vector_size(size)))
#define CONVERT_LANES(vector, type) __builtin_convertvector(vector, type)

/* Lanes of two vectors of unsigned numbers, by index. Those of `b` count on from those of `a`. */
#if defined(__clang__) || __GNUC__ >= 12
#define SHUFFLE_LANES(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE_LANES(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif

#if defined(__x86_64__)
#define IS_X86_64
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define AVX512 __attribute__((target("bmi2,popcnt,avx512bw,avx512vbmi,avx512vbmi2,gfni")))
#define CARRYLESS __attribute__((target("pclmul")))

#if defined(_MSC_VER)
/* Before version 19, clang-cl's immintrin.h leaves out what only some functions are built for. */
/* clang-format off */
#include <immintrin.h>
#include <smmintrin.h>
#include <wmmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <bmiintrin.h>
#include <bmi2intrin.h>
#include <avx512fintrin.h>
#include <avx512bwintrin.h>
#include <avx512vbmiintrin.h>
#include <avx512vbmi2intrin.h>
#include <gfniintrin.h>
/* clang-format on */
#endif

#if defined(_WIN32)
/* __builtin_cpu_supports needs a library that Microsoft's linker is not given. */
typedef struct {
    uint32_t eax, ebx, ecx, edx;
} CpuidLeaf;

static inline CpuidLeaf cpuid_leaf(uint32_t number)
{
    CpuidLeaf leaf;
    __asm__("cpuid"
            : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx), "=d"(leaf.edx)
            : "a"(number), "c"(0));
    return leaf;
}

typedef enum { UNASKED, NO_AVX2, UP_TO_AVX2, UP_TO_AVX512 } VectorSupport;

static inline VectorSupport ask_for_vectors(void)
{
    enum { POPCNT_OSXSAVE_AVX = 1 << 23 | 1 << 27 | 1 << 28 };
    enum { BMI_AVX2_BMI2 = 1 << 3 | 1 << 5 | 1 << 8, AVX2_REGISTERS = 0x06 };
    enum { AVX512_F_BW = 1 << 16 | 1 << 30, AVX512_REGISTERS = 0xE0 };
    enum { VBMI_VBMI2_GFNI = 1 << 1 | 1 << 6 | 1 << 8 };
    if (cpuid_leaf(0).eax < 7 || ~cpuid_leaf(1).ecx & POPCNT_OSXSAVE_AVX)
        return NO_AVX2;
    uint32_t saved_by_system;
    __asm__ volatile("xgetbv" : "=a"(saved_by_system) : "c"(0) : "edx");
    CpuidLeaf features = cpuid_leaf(7);
    if (~saved_by_system & AVX2_REGISTERS || ~features.ebx & BMI_AVX2_BMI2)
        return NO_AVX2;
    bool lacks_avx512 = ~saved_by_system & AVX512_REGISTERS || ~features.ebx & AVX512_F_BW ||
                        ~features.ecx & VBMI_VBMI2_GFNI;
    return lacks_avx512 ? UP_TO_AVX2 : UP_TO_AVX512;
}

/* The answer is kept, as the builtin keeps it: under a hypervisor, each cpuid is a trap. */
static inline VectorSupport vector_support(void)
{
    static _Atomic int answer;
    if (answer == UNASKED)
        answer = ask_for_vectors();
    return (VectorSupport)answer;
}

static inline bool has_avx2(void)
{
    return vector_support() >= UP_TO_AVX2;
}

static inline bool has_avx512(void)
{
    return vector_support() >= UP_TO_AVX512;
}

static inline bool has_carryless(void)
{
    return cpuid_leaf(1).ecx >> 1 & 1;
}
#else
/* The builtin also checks that the operating system saves the wide registers. */
static inline bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

static inline bool has_avx512(void)
{
    return has_avx2() && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("gfni");
}

static inline bool has_carryless(void)
{
    return __builtin_cpu_supports("pclmul");
}
#endif

#elif defined(__AARCH64EL__)
#define IS_ARM_64

/* Not every processor has it. The intrinsic is declared differently by each compiler's release. */
ALWAYS_INLINE uint32_t arm_crc32(uint32_t state, uint64_t bytes)
{
    __asm__(".arch_extension crc\n\tcrc32x %w0, %w0, %x1" : "+r"(state) : "r"(bytes));
    return state;
}
#endif

#endif
