; A small routine
WIDTH:  equ 32
        org 16514
start:  ld b,WIDTH
loop:
        call move
        djnz loop
        ret
        include "lib.asm"
dead:   db 1,2,3,4,5,6,7,8,9,10
face:   dw start
buf:    ds 3
add1:   inc a
        ret
