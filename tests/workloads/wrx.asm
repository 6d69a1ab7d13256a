; Animates a WRX bitmap of 256 x 192.

        include "frame.asm"

BITMAP  equ $6000
LINES   equ 192

        open_image
start:  take_display
_again: ld hl,BITMAP
        ld bc,LINES * 256 + $FF
        call stir
        jr _again

; The first fetch comes 174 T in, and each line takes 207.
driver: ld b,7
        djnz $
        nop
        ld hl,BITMAP
        ld de,32
        ld ix,_drawn
        ld b,LINES
_line:  ld a,h
        ld i,a
        ld a,l
        jp row + ECHO
_drawn: add hl,de
        ld c,(hl)
        nop
        djnz _line
        end_driver

row:    ld r,a
        ds 32
        jp (ix)

        define_stir 0
        close_image
