@ Calls main, and makes QEMU exit with 0 only if main returned 0. A fault exits with 1.
    .syntax unified
    .thumb

    .equ SYS_EXIT, 0x18
    .equ APPLICATION_EXIT, 0x20026
    .equ RUN_TIME_ERROR, 0x20023

    .section .vectors, "a"
    .word stack_top, reset, fail, fail @ the last two are NMI and HardFault

    .text
    .thumb_func
reset:
    bl main
    ldr r1, =APPLICATION_EXIT
    cmp r0, #0
    beq exit
    .thumb_func
fail:
    ldr r1, =RUN_TIME_ERROR
exit:
    movs r0, #SYS_EXIT
    bkpt 0xAB @ a semihosting call

@ run_embedded_qemu.sh makes these two files.
    .section .rodata
    .global packed, packed_end, original, original_end
packed:
    .incbin "packed.bpe"
packed_end:
original:
    .incbin "original"
original_end:
