; Powers, logarithms and angles. Each function narrows its argument and sums a power series.
; They use memory 0.

NEWTON_STEPS    equ 5
EXP_TERMS       equ 12
SIN_TERMS       equ 8
ODD_TERMS       equ 7
LINGER_PASSES   equ 10500       ; of 26 T

; Stops with report A if the number at HL is negative. Out: A = its exponent. Keeps HL.
        block not_negative
not_negative:
        inc hl
        bit SIGN_BIT,(hl)
        dec hl
        ld a,(hl)
        ret z
        rare bad_argument, $1CAF
bad_argument:
        fail REPORT_ARGUMENT

; The coefficients of EXP and SIN.
        block inverse_factorials
inverse_factorials:
        db $58, $57, $3F, $9F, $3A      ; 1 / 15!
        db $5C, $49, $CB, $A5, $46      ; 1 / 14!
        db $60, $30, $92, $30, $9D      ; 1 / 13!
        db $64, $0F, $76, $C7, $80      ; 1 / 12!
        db $67, $57, $32, $2B, $40      ; 1 / 11!
        db $6B, $13, $F2, $7D, $BC      ; 1 / 10!
        db $6E, $38, $EF, $1D, $2B      ; 1 / 9!
        db $71, $50, $0D, $00, $D0      ; 1 / 8!
        db $74, $50, $0D, $00, $D0      ; 1 / 7!
        db $77, $36, $0B, $60, $B6      ; 1 / 6!
        db $7A, $08, $88, $88, $89      ; 1 / 5!
        db $7C, $2A, $AA, $AA, $AB      ; 1 / 4!
        db $7E, $2A, $AA, $AA, $AB      ; 1 / 3!
        db $80, $00, $00, $00, $00      ; 1 / 2!
        db $81, $00, $00, $00, $00      ; 1 / 1!
        db $81, $00, $00, $00, $00      ; 1 / 0!
HIGHEST_FACTORIAL equ ($ - inverse_factorials) / NUMBER_SIZE - 1

; Replaces y by a polynomial in it.
; In: HL = the highest coefficient, DE = bytes between coefficients, B = their count.
        block polynomial
polynomial:
        push de
        push hl
        rst calculate
        db C_STORE, C_DROP, C_END
        pop hl
        push bc
        call push_copy
        pop bc
        dec b
_term:  pop de
        push de
        add hl,de
        push bc
        call push_copy
        pop bc
        push hl
        rst calculate
        db C_EXCHANGE, C_RECALL, C_MULTIPLY, C_ADD, C_END
        pop hl
        djnz _term
        pop de
        ret

; Period programs use SQR and ** as delays, so the quick ways to them wait until they have taken
; as long as a logarithm and an EXP. Keeps BC, HL.
        block linger
linger: ld de,LINGER_PASSES
; Waits for DE passes. Keeps BC, HL.
wait_passes:
        dec de
        ld a,d
        or e
        jr nz,wait_passes
        ret

; SQR y, by Newton's method from y with half its exponent.
        block sqr_function
sqr_function:
        call not_negative
        and a
        ret z
        call linger
        rst calculate
        db C_STORE, C_END
        ld a,(hl)
        srl a
        adc a,EXPONENT_BIAS / 2
        ld (hl),a
        ld b,NEWTON_STEPS
_step:  rst calculate
        db C_DUPLICATE, C_RECALL, C_EXCHANGE, C_DIVIDE, C_ADD, C_END
        dec (hl)
        djnz _step
        ret

; x b -> x times b to the power B, taking the squares of b in turn.
        block whole_power
whole_power:
        srl b
        jr nc,_square
        rst calculate
        db C_STORE, C_MULTIPLY, C_RECALL, C_END
_square:
        inc b
        dec b
        jp z,drop
        rst calculate
        db C_DUPLICATE, C_MULTIPLY, C_END
        jr whole_power

; x ** y. Small whole powers are multiplied out, so they are exact where they can be.
        block power
power:  rst calculate
        db C_EXCHANGE, C_END
        call not_negative
        rst calculate
        db C_EXCHANGE, C_DUPLICATE, C_DUPLICATE, C_INT, C_SUBTRACT, C_JUMP_IF
        db _general - $
        db C_DUPLICATE, C_END
        call pop_byte
        jr c,_large
        jr nz,_large
        ld b,a
        rst calculate
        db C_DROP, C_ONE, C_EXCHANGE, C_END
        ld a,(hl)
        and a
        call nz,linger
        jp whole_power
_large: rst calculate
_general:
        db C_EXCHANGE, C_DUPLICATE, C_JUMP_IF
        db _logarithm - $
        db C_EXCHANGE, C_POSITIVE, C_DIVIDE, C_END      ; 0, or an overflow for a negative power
        ret
_logarithm:
        db C_LN, C_MULTIPLY, C_END

; EXP y = 2 ** n * EXP r, where y = n * LN 2 + r.
exp_function:
        rst calculate
        db C_LN_2, C_MODULO, C_END
        call pop_byte
        push af
        jr c,_scale
        ld hl,inverse_factorials + (HIGHEST_FACTORIAL + 1 - EXP_TERMS) * NUMBER_SIZE
        ld de,0
        ld b,EXP_TERMS
        call polynomial
        call top_entry
_scale: pop af
        jr nz,exp_smaller
        jr c,overflow
        add a,(hl)
        ld (hl),a
        ret nc
        rare overflow, $1880
overflow:
        fail REPORT_OVERFLOW
exp_smaller:
        jr c,_zero
        ld c,a
        ld a,(hl)
        sub c
        ld (hl),a
        jr z,_zero
        ret nc
_zero:  and a
        jp set_truth

; LN y = n * LN 2 + 2 * artanh ((m - 1) / (m + 1)), where y = m * 2 ** n and 0.75 <= m < 1.5.
        block ln_function
ln_function:
        call not_negative
        and a
        jp z,bad_argument
        ld (hl),EXPONENT_BIAS
        inc hl
        bit SIGN_BIT - 1,(hl)
        dec hl
        jr nz,_ratio
        inc (hl)
        dec a
_ratio: push af
        call offset_ratio
        ld b,ODD_TERMS                  ; 2 * artanh z = 2 * z * (1 + w / 3 + w * w / 5 + ...), w = z * z
        rst calculate
        db C_DUPLICATE, C_DUPLICATE, C_MULTIPLY, C_STORE, C_DROP, C_ZERO
_term:  db C_RECALL, C_MULTIPLY, C_ONE, C_COUNT, C_HALF, C_SUBTRACT, C_DIVIDE, C_ADD, C_LOOP
        db _term - $
        db C_MULTIPLY, C_END
        pop bc
        rst calculate
        db C_COUNT
        two_to TOP_BIT                  ; EXPONENT_BIAS
        db C_SUBTRACT, C_LN_2, C_MULTIPLY, C_ADD, C_END
        ret

; y -> (y - 1) / (y + 1).
        block offset_ratio
offset_ratio:
        rst calculate
        db C_STORE, C_ONE, C_SUBTRACT, C_RECALL, C_ONE, C_ADD, C_DIVIDE, C_END
        ret

; ATN z / z as a polynomial in w = z * z, the highest power first. It is exact at 0 and at twelve
; Chebyshev points between 0 and 1, and so within 1.4E-10 everywhere there.
        block atn_coefficients
atn_coefficients:
        db $76, $1B, $76, $7E, $24      ; 0.0005930438
        db $79, $8A, $55, $D5, $81      ; -0.0042216580
        db $7A, $66, $92, $1E, $62      ; 0.0140729233
        db $7B, $F5, $0C, $57, $B1      ; -0.0299131119
        db $7C, $41, $B8, $30, $D6      ; 0.0472947986
        db $7C, $FF, $D9, $5C, $AD      ; -0.0624631519
        db $7D, $1B, $5F, $E9, $11      ; 0.0758665283
        db $7D, $B9, $D3, $8C, $D8      ; -0.0907355312
        db $7D, $63, $85, $35, $F3      ; 0.1110939231
        db $7E, $92, $48, $E8, $94      ; -0.1428562489
        db $7E, $4C, $CC, $CB, $90      ; 0.1999999815
        db $7F, $AA, $AA, $AA, $AA      ; -0.3333333333
        db $81, $00, $00, $00, $00      ; 1.0000000000
ATN_TERMS       equ ($ - atn_coefficients) / NUMBER_SIZE

; ATN y. From 1 up it is pi / 4 + ATN ((y - 1) / (y + 1)).
ATN_PASSES      equ 2200        ; to keep the Sinclair ROM's pace
        block atn_function
atn_function:
        ld a,(hl)
        cp EXPONENT_BIAS + 1
        jr c,_small
        rst calculate
        db C_DUPLICATE, C_SGN, C_EXCHANGE, C_ABS, C_END
        call offset_ratio
        call _small
        rst calculate
        db C_HALF_PI, C_HALF, C_MULTIPLY, C_ADD, C_MULTIPLY, C_END
        ret
_small: ld de,ATN_PASSES
        call wait_passes
        rst calculate
        db C_DUPLICATE, C_DUPLICATE, C_MULTIPLY, C_END
        ld hl,atn_coefficients
        ld de,0
        ld b,ATN_TERMS
        jp times_polynomial

; ASN y = ATN (y / SQR ((1 + y) * (1 - y))), whose factors lose nothing as y nears 1. Where the
; root is 0 it is y right angles.
        block asn_function
asn_function:
        rst calculate
        db C_DUPLICATE, C_ONE, C_ADD, C_OVER, C_NEGATE, C_ONE, C_ADD, C_MULTIPLY, C_SQR
        db C_DUPLICATE, C_JUMP_IF
        db _slope - $
        db C_DROP, C_HALF_PI, C_MULTIPLY, C_END
        ret
_slope: db C_DIVIDE, C_ATN, C_END
        ret

; ACS y.
        block acs_function
acs_function:
        rst calculate
        db C_ASN, C_NEGATE, C_HALF_PI, C_ADD, C_END
        ret

; TAN y.
        block tan_function
tan_function:
        rst calculate
        db C_DUPLICATE, C_SIN, C_EXCHANGE, C_COS, C_DIVIDE, C_END
        ret

; Turns the angle y into right angles, from -2 to 2.
RIGHT_ANGLES    equ 4
        block cos_function
right_angles:
        rst calculate
        db C_HALF_PI, C_DIVIDE, C_DUPLICATE, C_WHOLE + RIGHT_ANGLES, C_DIVIDE, C_HALF, C_ADD
        db C_INT, C_WHOLE + RIGHT_ANGLES, C_MULTIPLY, C_SUBTRACT, C_END
        ret

; COS y.
cos_function:
        call right_angles
        rst calculate
        db C_ABS, C_NEGATE, C_ONE, C_ADD, C_END
        jr sine_series

; SIN y.
sin_function:
        call right_angles
        ld a,(hl)
        cp EXPONENT_BIAS + 1
        jr c,sine_series
        rst calculate
        db C_DUPLICATE, C_SGN, C_DUPLICATE, C_ADD, C_EXCHANGE, C_SUBTRACT, C_END
; The sine of y right angles, from -1 to 1. In: HL = y.
sine_series:
        ld a,(hl)
        cp EXPONENT_BIAS + 1
        jp nc,sgn_function              ; exactly 1 at a right angle
        rst calculate
        db C_HALF_PI, C_MULTIPLY, C_DUPLICATE, C_DUPLICATE, C_MULTIPLY, C_NEGATE, C_END
        ld hl,inverse_factorials
        ld de,NUMBER_SIZE
        ld b,SIN_TERMS
; x y -> x times a polynomial in y. In: as for polynomial.
times_polynomial:
        call polynomial
        rst calculate
        db C_MULTIPLY, C_END
        ret
