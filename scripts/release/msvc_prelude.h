/* Lets MinGW's headers stand in for Microsoft's. They parse only if they take the compiler for gcc,
 * so they are all read here, and bytepair's own code then sees clang-cl as it is. */
#define __GNUC__ 4
#define __GNUC_MINOR__ 9
#define __declspec __declspec /* in gcc it is a macro */
#pragma push_macro("_MSC_VER")
#undef _MSC_VER

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>

#pragma pop_macro("_MSC_VER")
#undef __GNUC__
#undef __GNUC_MINOR__
