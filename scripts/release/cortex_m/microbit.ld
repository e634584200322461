/* The firmware has no static variables, so RAM holds only the stack. */
MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

stack_top = ORIGIN(ram) + LENGTH(ram);

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > flash
    .data : { *(.data*) *(.bss*) } > ram
}

ASSERT(SIZEOF(.data) == 0, "start.s does not set up static variables")
