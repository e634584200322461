/* The part that each character plays in NFC, Unicode's normalization form C. */
#ifndef BYTEPAIR_NFC_TABLES_H
#define BYTEPAIR_NFC_TABLES_H

#include "common/base.h"

typedef enum {
    PLAIN,    /* it is never composed or decomposed, though a mark may be reordered */
    BASE,     /* it is normal alone, but a JOINER after it may change it */
    JOINER,   /* it may compose with a BASE before it */
    UNSTABLE, /* it is not normal alone, or it is both of those */
} NfcRole;

/* An entry holds the role in its low bits, and above them the rank of its combining class. That is
 * 0 for a starter. An UNSTABLE character has 0 only if nothing before it can change it. */
enum { ROLE_BITS = 2, NFC_PAGE_SIZE = 128, NFC_PAGES = 0x5F5 };

extern const uint8_t nfc_page_numbers[NFC_PAGES], nfc_pages[][NFC_PAGE_SIZE];

#endif
