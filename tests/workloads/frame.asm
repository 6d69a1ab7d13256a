; What the machine-code workloads share: a .p image whose BASIC calls `start`, and an endless
; animation. Assemble one with: pasmo --alocal wrx.asm wrx.p

FRAMES          equ $4034
NEWLINE         equ $76
ECHO            equ $8000
start_margin    equ $0292
start_frame     equ $0220
leave_driver    equ $02A4

; The system variables, and the start of a REM that holds the code.
open_image macro
        org $4009
        db 0
        dw 0, display, display + 1, variables, 0, image_end, 0, 0, image_end, image_end
        db 0
        dw $405D
        db 0, 2
        dw 0, $FFFF
        db $FF, 55
        dw call_line, 0
        db 0
        dw 0, $0C8D, 0, $FFFF, 0
        db $BC, 33, 24, $40
        ds 32
        db NEWLINE
        ds 32
        db 0, 1
        dw call_line - $ - 2
        db $EA
        endm

; The end of the REM, then RAND USR VAL "16514" and an empty screen.
close_image macro
        db NEWLINE
call_line:
        db 0, 2
        dw display - $ - 2
        db $F9, $D4, $C5, $0B, $1D, $22, $21, $1D, $20, $0B, NEWLINE
display:
        db NEWLINE
        rept 24
        ds 32
        db NEWLINE
        endm
variables:
        db $80
image_end:
        endm

; Puts a driver in IX just after a frame has been counted, when the firmware will not change it.
take_display macro
        ld hl,FRAMES
        ld a,(hl)
_frame: cp (hl)
        jr z,_frame
        ld ix,driver
        endm

; Ends a driver, as most do.
end_driver macro
        call start_margin
        call start_frame
        ld ix,driver
        jp leave_driver
        endm

; Defines `stir`, which adds a moving pattern to B rows of 32 bytes from HL, in the bits of C.
; The rows lie `gap` bytes apart.
define_stir macro gap
stir:   push bc
        ld b,32
_byte:  call next_noise
        add a,(hl)
        and c
        ld (hl),a
        inc hl
        djnz _byte
        ld de,gap
        add hl,de
        pop bc
        djnz stir
        ret
next_noise:
        push hl
        ld hl,(noise)
        add hl,hl
        jr nc,_keep
        ld a,l
        xor $2D
        ld l,a
_keep:  ld (noise),hl
        ld a,h
        pop hl
        srl a
        ret
noise:  dw 1
        endm
