; Animates a pseudo hi-res picture: 192 rows of one line each, with patterns from the ROM.

        include "frame.asm"

PICTURE equ $6000
LINES   equ 192
STRIDE  equ 33
RETURN  equ $C9
CHARACTER_BITS equ $BF

        open_image
start:  ld hl,PICTURE - 1
        ld de,STRIDE
        ld b,LINES
_end:   add hl,de
        ld (hl),RETURN
        djnz _end
        ld a,$0C
        ld i,a
        take_display
_again: ld hl,PICTURE
        ld bc,LINES * 256 + CHARACTER_BITS
        call stir
        jr _again

; The first fetch comes 174 T in, and each line takes 207. A short VSYNC inside each HSYNC keeps
; the line counter at 0.
driver: ld b,6
        djnz $
        ld a,i
        ld hl,PICTURE + ECHO - STRIDE
        ld de,STRIDE
        ld bc,LINES * 256 + $FE
_line:  in a,(c)
        out ($FF),a
        add hl,de
        call _row
        dec b
        jp nz,_line
        end_driver
_row:   jp (hl)

        define_stir STRIDE - 32
        close_image
