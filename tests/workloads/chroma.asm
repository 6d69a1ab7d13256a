; Animates a screen of text, and its Chroma 81 attribute file.

        include "frame.asm"

CHROMA_PORT equ $7FEF
ATTRIBUTES_ON_BLUE equ $31
CHARACTER_BITS equ $BF

        open_image
start:  ld bc,CHROMA_PORT
        ld a,ATTRIBUTES_ON_BLUE
        out (c),a
_again: ld hl,display + 1
        ld bc,24 * 256 + CHARACTER_BITS
        call stir
        ld hl,display + 1 + ECHO
        ld bc,24 * 256 + $FF
        call stir
        jr _again

        define_stir 1
        close_image
