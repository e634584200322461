/* bcryptprimitives.dll, which Wine 8 lacks. The test peers that are written in Rust need it. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T size)
{
    return RtlGenRandom(bytes, (ULONG)size);
}
