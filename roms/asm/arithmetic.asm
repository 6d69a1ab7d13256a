; Floating point arithmetic, which rounds to the last bit as the Sinclair ROM is seen to.
;
; Two unpacked numbers fill both register sets:
;                exponent   sign (0 or -1)   mantissa
;   accumulator     B            B'           HL' HL
;   operand         C            C'           DE' DE
; The caller's HL' waits on the machine stack until `pack`. A routine that calls a label just
; below and then falls into it does the same thing in each register set.

; Pops y into the operand and x into the accumulator, and stacks HL' under the return address.
        block unpack_two
unpack_two:
        exx
        ex (sp),hl
        push hl
        exx
        call unpack
; Moves the accumulator to the operand, and pops a number into the accumulator.
unpack: call swap
        push de
        call drop
        ld b,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld a,(hl)
        inc hl
        ld l,(hl)
        ld h,a
        push de
        ld a,b
        exx
        pop hl
        add a,ALL_ONES                  ; the top bit is 1 unless the number is 0
        rl h
        sbc a,a
        ld b,a
        rrc h
        exx
        pop de
        ret

; Exchanges the accumulator and the operand.
        block swap
swap:   call _half
_half:  ex de,hl
        ld a,b
        ld b,c
        ld c,a
        exx
        ret

; Complements the accumulator's mantissa if its sign is negative.
; Out: A = the sign; zero flag if it is positive.
        block complement_by_sign
complement_by_sign:
        exx
        ld a,b
        exx
        and a
        ret z
        call _half
_half:  ld a,h
        cpl
        ld h,a
        ld a,l
        cpl
        ld l,a
        exx
        ld a,ALL_ONES
        ret

; Turns the accumulator's sign and mantissa into one 40-bit two's complement number.
        block make_signed
make_signed:
        call complement_by_sign
        ret z
; Adds 1 to the accumulator's mantissa. Out: zero flag if it has wrapped round.
increment:
        inc l
        ret nz
        inc h
        ret nz
        exx
        inc hl
        ld a,h
        or l
        exx
        ret

; Shifts the signed accumulator right A places. Out: carry = the last bit lost.
        block shift_right
shift_right:
        and a
        ret z
        cp MANTISSA_BITS + 1
        jr c,_place
        ld a,MANTISSA_BITS + 1
_place: exx
        sra b
        rr h
        rr l
        exx
        rr h
        rr l
        dec a
        jr nz,_place
        ret

; INT y. Shifting a two's complement number rounds it down.
WHOLE_EXPONENT  equ EXPONENT_BIAS + MANTISSA_BITS
        block int_function
int_function:
        ld a,(hl)
        cp WHOLE_EXPONENT
        ret nc
        exx
        push hl
        exx
        call unpack
        call make_signed
        ld de,WHOLE_EXPONENT
        ld a,e
        sub b
        call shift_right
        jr pack_signed

; x - y.
subtract:
        call negate
; x + y. Each shift to the right rounds halves upwards, and no guard bits are kept.
add_numbers:
        call unpack_two
        call make_signed
        call swap
        call make_signed
        ld a,c
        cp b
        call c,swap
        ld a,c
        sub b
        call shift_right
        adc hl,de
        exx
        adc hl,de
        ld a,b
        adc a,c
        ld b,a
        exx
        ld e,c
        ld d,0
        inc a
        srl a                           ; 0 if the top byte is only a sign
        jr z,pack_signed
        inc de
        ld a,1
        call shift_right
        call c,increment
; As pack, for a signed accumulator. Ones in the guard byte complete the negation.
pack_signed:
        call complement_by_sign
; Normalises the accumulator, rounds it, pushes it, and restores HL'. What is just too small
; becomes the smallest number.
; In: DE = the exponent, A = a guard byte below the mantissa.
pack:   ld c,a
        or h
        or l
        exx
        or h
        or l
        exx
        jr z,_zero
_normalise:
        exx
        bit TOP_BIT,h
        exx
        jr nz,_round
        rlc c
        adc hl,hl
        exx
        adc hl,hl
        exx
        dec de
        jr _normalise
_round: rlc c
        jr nc,_range
        call increment
        jr nz,_range
        inc de
_range: ld a,d
        and a
        jp m,_zero
        jp nz,overflow
        ld c,h
        ld b,l
        exx
        rl h
        rl b
        rr h
        push hl
        exx
        pop hl
        or e
        ld e,h
        ld d,l
        jr nz,_push
        inc a
        ld b,a
        ld a,e
        and 1 << SIGN_BIT
        ld e,a
        ld a,b
        jr _short
_zero:  xor a
        ld e,a
_short: ld bc,0
        ld d,b
_push:  exx
        pop hl
        exx
        jp push_entry

; Stacks the exponents of two unpacked factors and the sign of their product.
factors macro
        push bc
        exx
        ld a,b
        xor c
        exx
        push af
        endm

; x * y, rounded on the 33rd bit.
        block multiply
multiply:
        call unpack_two
        factors
        exx
        push hl
        ld hl,0
        exx
        ld b,h
        ld c,l
        ld hl,0
        call _word
        pop bc
        call _word
        ld de,-EXPONENT_BIAS
        jp pack_product
; Multiplies by the bytes in C and B in turn. A collects the product's bits below HL.
_word:  call _byte
        ld c,b
_byte:  ld a,c
        ld c,BYTE_BITS
        and a
        jr z,_none
        rra
_bit:   jr nc,_skip
        add hl,de
        exx
        adc hl,de
        jr _shift
_skip:  exx
_shift: rr h
        rr l
        exx
        rr h
        rr l
        rra
        dec c
        jr nz,_bit
        ret
_none:  ld c,l                          ; a zero byte only moves the product down
        ld l,h
        exx
        ld a,l
        ld l,h
        ld h,0
        exx
        ld h,a
        ld a,c
        ret

; x / y. There are 33 bits of quotient, so it is rounded only if the first of them is 1.
        block divide
divide: call unpack_two
        ld a,c
        and a
        jp z,overflow
        cpl                             ; adding this subtracts the exponent from ALL_ONES
        ld c,a
        factors
        exx
        ld bc,0
        exx
        ld bc,1                         ; this bit falls out when the quotient is whole
        xor a
_bit:   call _digit
        rl c
        rl b
        exx
        rl c
        rl b
        exx
        jr nc,_bit
        call _digit
        ld a,0
        rra
        ld h,b
        ld l,c
        exx
        ld h,b
        ld l,c
        exx
        ld de,EXPONENT_BIAS + 1 - ALL_ONES
        jr pack_product
; One step of non-restoring division. The remainder is signed, with its top byte in A.
; Out: carry = the quotient's next bit.
_digit: and a
        jp m,_raise
        sbc hl,de
        exx
        sbc hl,de
        sbc a,0
        jr _double
_raise: add hl,de
        exx
        adc hl,de
        adc a,0
_double:
        exx
        add hl,hl
        exx
        adc hl,hl
        exx
        adc a,a
        ccf
        ret

; As pack, with what `factors` has stacked. In: DE = what to add to the sum of the exponents.
pack_product:
        exx
        pop bc
        exx
        ex (sp),hl
        ld c,l
        ld b,0
        ld l,h
        ld h,b
        add hl,bc
        add hl,de
        ex de,hl
        pop hl
        jp pack
