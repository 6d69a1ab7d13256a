; Programs call the firmware at fixed addresses all over its 8K, so the source is cut into
; blocks. A fixed block has its address here; ../build fits the others into the gaps and writes
; their addresses to layout.asm. To learn their sizes it first assembles them end to end, with
; MEASURING defined.

; Starts a block that can go anywhere.
block   macro name
        if defined MEASURING
block_##name equ $
        else
        org at_##name
        endif
        endm

; Starts a block at an address.
fixed   macro name, address
fixed_##name equ address
        if defined MEASURING
block_##name equ $
        else
        org address
        endif
        endm

; Declares that programs may enter here, and checks the address.
entry   macro name, address
entry_##name equ address
        if !defined MEASURING
        if $ != address
        .error an entry point is not at its address
        endif
        endif
        endm

; Starts a block with an entry point.
entry_block macro name, address
        fixed name, address
        entry name, address
        endm

; Declares a rare entry point. The image has other code at its address, so the host sends a
; program that goes there to this place instead (see annex.asm).
rare    macro name, address
rare_##name equ address
routine_##name equ $
        endm

; Names this place for a host that watches the firmware (../src/hooks.rs).
hook    macro name
hook_##name equ $
        endm

; The routines that RST calls. pasmo needs their addresses before it meets them.
stop_with_report equ $0008
print_character  equ $0010
current_code     equ $0018
next_code        equ $0020
calculate        equ $0028
only_if_running  equ $0030

DJNZ_TIME       equ 13
DJNZ_EXTRA_TIME equ 2           ; loading B, less the shorter last pass
NOP_TIME        equ 4

; Takes exactly so many T-states. Destroys B. Every name in `time` must already be defined: pasmo
; would otherwise give the labels after it wrong addresses, and say nothing.
idle    macro time
idle_spare defl (time - DJNZ_EXTRA_TIME) mod DJNZ_TIME
idle_loops defl (time - DJNZ_EXTRA_TIME) / DJNZ_TIME - ((NOP_TIME - idle_spare) & (NOP_TIME - 1))
        ld b,idle_loops
        djnz $
        ds (time - DJNZ_EXTRA_TIME - idle_loops * DJNZ_TIME) / NOP_TIME
        endm

; Stops with a report.
fail    macro report
        rst stop_with_report
        db report
        endm
